const sleep = (delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs));

async function getUser(id) {
  await sleep(50);
  return { id, name: `user ${id}`, active: id % 2 === 1 };
}

const state = { status: 'idle' };
async function load() {
  state.status = 'loading';
  await getUser(1);
  state.status = 'ready';
}
load();
console.log(state.status);
