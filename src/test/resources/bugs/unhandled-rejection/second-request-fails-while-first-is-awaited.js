const { setTimeout: sleep } = require('node:timers/promises');

async function load(name, delayMs) {
  await sleep(delayMs);
  if (name === 'orders') throw new Error('orders are unavailable'); // BUG
  return name;
}

async function main() {
  try {
    const user = load('user', 200);
    const orders = load('orders', 50);
    console.log(await user, await orders);
  } catch (error) {
    console.log('failed:', error.message);
  }
}

main();
