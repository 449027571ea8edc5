const sleep = (delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs));

async function getUser(id) {
  await sleep(50);
  return { id, name: `user ${id}`, active: id % 2 === 1 };
}

let deliver;
const delivery = new Promise((resolve) => (deliver = resolve));
async function produce(id) {
  deliver(await getUser(id));
}
async function main() {
  produce(1);
  console.log(await delivery);
}
main();
