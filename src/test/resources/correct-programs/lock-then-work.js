const sleep = (delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs));

async function getUser(id) {
  await sleep(50);
  return { id, name: `user ${id}`, active: id % 2 === 1 };
}

let tail = Promise.resolve();
function acquireLock() {
  let release;
  const previous = tail;
  tail = new Promise((resolve) => (release = resolve));
  return previous.then(() => release);
}
async function work(id) {
  const release = await acquireLock();
  const user = await getUser(id);
  release();
  console.log(user.name);
}
work(1);
work(2);
