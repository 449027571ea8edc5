const sleep = (delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs));

async function getUser(id) {
  await sleep(50);
  return { id, name: `user ${id}`, active: id % 2 === 1 };
}

[1, 2, 3].forEach(async (id) => {
  console.log((await getUser(id)).name);
});
