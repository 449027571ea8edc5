import { setTimeout as sleep } from 'node:timers/promises';

async function countRows(table) {
  await sleep(120);
  return table.length;
}

const [users, orders] = await Promise.all([countRows('users'), countRows('orders')]);
const counts = { users, orders };
console.log(counts);
