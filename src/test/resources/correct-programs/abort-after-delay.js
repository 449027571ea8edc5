const sleep = (delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs));

async function getUser(id) {
  await sleep(50);
  return { id, name: `user ${id}`, active: id % 2 === 1 };
}

async function cancelLater(controller) {
  await sleep(20);
  controller.abort();
}
async function main() {
  const controller = new AbortController();
  cancelLater(controller);
  await getUser(1);
  console.log(controller.signal.aborted);
}
main();
