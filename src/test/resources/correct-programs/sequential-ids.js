const sleep = (delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs));

let nextId = 1;
async function makeOrder(item) {
  await sleep(30);
  return { id: nextId++, item };
}
async function main() {
  const first = await makeOrder('tea');
  const second = await makeOrder('milk');
  console.log(first, second);
}
main();
