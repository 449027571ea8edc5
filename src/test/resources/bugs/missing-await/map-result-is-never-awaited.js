const sleep = (delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs));

async function getUser(id) {
  await sleep(50);
  return { id, name: `user ${id}`, active: id % 2 === 1 };
}

async function listNames(ids) {
  const users = await ids.map((id) => getUser(id)); // BUG
  return users.map((user) => user.name);
}

listNames([1, 2, 3]).then((names) => console.log(names));
