const sleep = (delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs));

async function getUser(id) {
  await sleep(50);
  return { id, name: `user ${id}`, active: id % 2 === 1 };
}

async function main() {
  const viewer = await getUser(1);
  if (!viewer.active) return;
  const owner = await getUser(2);
  console.log(owner);
}
main();
