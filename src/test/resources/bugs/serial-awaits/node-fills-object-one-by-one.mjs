import { setTimeout as sleep } from 'node:timers/promises';

async function countRows(table) {
  await sleep(120);
  return table.length;
}

const counts = {
  users: await countRows('users'), // BUG
  orders: await countRows('orders'),
};
console.log(counts);
