const sleep = (delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs));

async function getUser(id) {
  await sleep(50);
  return { id, name: `user ${id}`, active: id % 2 === 1 };
}

(async () => {
  const user = await getUser(1);
  console.log(user.name);
})();
(async () => console.log(await getUser(2)))();
console.log('done');
