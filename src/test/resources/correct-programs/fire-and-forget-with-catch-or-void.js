const sleep = (delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs));

const events = [];
async function track(name) {
  await sleep(80);
  events.push(name);
}
async function checkout(name) {
  track(name).catch((error) => console.error(error));
  void track(name);
  console.log('checked out', events.length);
}
checkout('cart').then(() => console.log('done'));
