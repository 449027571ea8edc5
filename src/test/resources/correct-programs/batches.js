const sleep = (delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs));

async function getUser(id) {
  await sleep(50);
  return { id, name: `user ${id}`, active: id % 2 === 1 };
}

async function main() {
  const users = [];
  for (const ids of [[1, 2], [3, 4]]) {
    users.push(...(await Promise.all(ids.map(getUser))));
  }
  console.log(users, await getUser(5));
}
main();
