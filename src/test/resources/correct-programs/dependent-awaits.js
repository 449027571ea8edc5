const sleep = (delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs));

async function getUser(id) {
  await sleep(50);
  return { id, name: `user ${id}`, active: id % 2 === 1 };
}

async function main() {
  const user = await getUser(1);
  const managerId = user.id + 1;
  const { id } = await getUser(managerId);
  const director = await getUser(id + 1);
  console.log(director);
}
main();
