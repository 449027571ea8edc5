const sleep = (delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs));

async function fetchItems(start) {
  await sleep(40);
  return { items: [start, start + 1], next: start < 4 ? start + 2 : null };
}
async function main() {
  const items = [];
  let start = 0;
  for (let i = 0; i < 3; i++) {
    const result = await fetchItems(start);
    items.push(...result.items);
    start = result.next;
  }
  for (let page = 0; page < 3; page++) {
    const result = await fetchItems(page * 2);
    items.push(...result.items);
  }
  console.log(items);
}
main();
