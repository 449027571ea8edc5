const sleep = (delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs));

async function getUser(id) {
  await sleep(50);
  return { id, name: `user ${id}`, active: id % 2 === 1 };
}

const target = new EventTarget();
let current = null;
async function refresh(id) {
  current = await getUser(id);
  console.log(current.name);
}
target.addEventListener('change', () => {
  refresh(1);
  console.log('changed');
});
target.addEventListener('change', async (event) => {
  refresh(event.type.length);
  console.log('handled');
});
setTimeout(() => refresh(2), 10);
setTimeout(refresh, 20, 3);
target.dispatchEvent(new Event('change'));
