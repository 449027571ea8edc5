const sleep = (delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs));

async function getUser(id) {
  await sleep(50);
  return { id, name: `user ${id}`, active: id % 2 === 1 };
}

async function main() {
  const timeout = sleep(20).then(() => 'timeout');
  console.log(await Promise.race([getUser(1), timeout]));
}
main();
