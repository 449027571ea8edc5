const sleep = (delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs));

async function getUser(id) {
  await sleep(50);
  return { id, name: `user ${id}`, active: id % 2 === 1 };
}

async function main() {
  const ids = [1, 2, 3, 4, 5, 6].values();
  const users = [];
  async function runWorker() {
    for (const id of ids) {
      users.push(await getUser(id));
    }
  }
  await Promise.all(Array.from({ length: 2 }, runWorker));
  console.log(users.length);
}
main();
