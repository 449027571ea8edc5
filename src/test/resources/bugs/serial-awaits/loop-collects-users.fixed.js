const sleep = (delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs));

async function getUser(id) {
  await sleep(50);
  return { id, name: `user ${id}`, active: id % 2 === 1 };
}

async function getUsers(ids) {
  return Promise.all(ids.map((id) => getUser(id)));
}

getUsers([1, 2, 3, 4]).then((users) => console.log(users.length));
