const crypto = require('node:crypto');
const fs = require('node:fs');

for (const range of [[5], [2, 3], ['a']]) {
  try {
    crypto.randomFill(Buffer.alloc(4), ...range, () => console.log('filled'));
  } catch (error) {
    console.log(error.code, error.message);
  }
}
crypto.randomFill(Buffer.alloc(0), () => console.log('empty buffer'));
fs.readFile(__filename, { signal: AbortSignal.abort() }, (error) => console.log('callback', error.name));
fs.promises.writeFile('aborted.txt', '', { signal: AbortSignal.abort() }).catch((error) => console.log('promise', error.name));
crypto.randomInt(1, async (error, value) => {
  console.log('randomInt', value);
  const handle = await fs.promises.open(__filename);
  const closed = handle.on('close', () => console.log('close', handle.fd)).close();
  console.log('closing');
  await closed;
});
process.nextTick(() => console.log('tick'));
console.log('sync');
