const { Readable, Writable } = require('node:stream');
const { pipeline } = require('node:stream/promises');

async function main() {
  process.stdout.write('text\n', (error) => console.log('callback', error));
  process.stdout.write(new Uint16Array([0x6261, 0x0a63]));
  process.stdout.write(new DataView(new TextEncoder().encode('xview\nx').buffer, 1, 5));
  console.log(process.stdout instanceof Writable, process.stdout.writableLength);
  await pipeline(Readable.from(['a\n', 'b\n']), process.stdout);
  console.log('first pipeline done');
  await pipeline(Readable.from(['c\n']), process.stdout, { end: false });
  console.log('second pipeline done');
  Readable.from(['d\n']).on('end', () => console.log('source ended')).pipe(process.stdout);
}

main();
