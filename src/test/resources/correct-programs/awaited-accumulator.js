const sleep = (delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs));

async function getUser(id) {
  await sleep(50);
  return { id, name: `user ${id}`, active: id % 2 === 1 };
}

async function main() {
  const total = await [1, 2, 3].reduce(async (sum, id) => (await sum) + (await getUser(id)).id, 0);
  await [1, 2].reduce((chain, id) => chain.then(() => getUser(id)), Promise.resolve());
  const flags = await Promise.all([1, 2].map(async (id) => (await getUser(id)).active));
  console.log(total, [1, 2].filter((id, index) => flags[index]));
}
main();
