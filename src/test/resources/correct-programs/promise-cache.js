const sleep = (delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs));

async function getUser(id) {
  await sleep(50);
  return { id, name: `user ${id}`, active: id % 2 === 1 };
}

const cache = new Map();
const byId = {};
let shared = null;
function loadUser(id) {
  if (!cache.has(id)) cache.set(id, getUser(id));
  return cache.get(id);
}
function loadAgain(id) {
  if (!byId[id]) byId[id] = getUser(id);
  return byId[id];
}
function loadOnce() {
  if (!shared) shared = getUser(9);
  return shared;
}
async function main() {
  loadUser(1);
  const a = await loadUser(1);
  const b = await loadUser(1);
  console.log(a === b, loadAgain(2) === loadAgain(2), await loadOnce());
}
main();
