const sleep = (delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs));

async function getUser(id) {
  await sleep(50);
  return { id, name: `user ${id}`, active: id % 2 === 1 };
}

async function main() {
  const requests = [1, 2].map((id) => {
    return getUser(id);
  });
  const users = await Promise.all(requests);
  console.log(users);
}

main();
