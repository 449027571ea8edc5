const sleep = (delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs));

async function getUser(id) {
  await sleep(50);
  return { id, name: `user ${id}`, active: id % 2 === 1 };
}

async function main() {
  const first = await getUser(1);
  await sleep(100);
  const second = await getUser(2);
  await sleep(100);
  const users = [];
  for (const id of [3, 4, 5]) {
    users.push(await getUser(id));
    await sleep(100);
  }
  console.log(first, second, users);
}
main();
