const sleep = (delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs));

async function getUser(id) {
  await sleep(50);
  return { id, name: `user ${id}`, active: id % 2 === 1 };
}

async function main() {
  for (const id of [1, 2, 3]) {
    const user = await getUser(id);
    console.log(user.name);
  }
}
main();
