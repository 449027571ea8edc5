const sleep = (delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs));

async function getUser(id) {
  await sleep(50);
  return { id, name: `user ${id}`, active: id % 2 === 1 };
}

async function findInactive(ids) {
  for (const id of ids) {
    const user = await getUser(id);
    if (!user.active) return user;
  }
}
findInactive([1, 3, 4]).then(console.log);
