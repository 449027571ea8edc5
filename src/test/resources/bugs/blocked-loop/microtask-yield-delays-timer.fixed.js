function processItem() {
  const deadline = performance.now() + 10;
  while (performance.now() < deadline);
}

async function processAll(itemCount) {
  for (let index = 0; index < itemCount; index++) {
    processItem();
    await new Promise((resolve) => setTimeout(resolve));
  }
  console.log('processed', itemCount);
}

setTimeout(() => console.log('progress update'), 25);
processAll(30);
