import readline from 'node:readline';
import { createInterface } from 'node:readline/promises';
import { PassThrough, Readable } from 'node:stream';
import { promisify } from 'node:util';

const input = new PassThrough();
const lines = createInterface({ input });
const controller = new AbortController();
const cancelledAnswer = lines.question('first? ', { signal: controller.signal });
controller.abort();
await cancelledAnswer.catch((error) => console.log(error.name));
setImmediate(() => input.write('Ada\r'));
console.log(await lines.question('second? '));
lines.on('line', (line) => console.log('line', line)).on('pause', () => console.log('pause'));
input.write('\nGrace\n');
lines.close();
await lines.question('third? ').catch((error) => console.log(error.code));

const legacy = readline.createInterface(Readable.from(['yes\n']));
console.log(await promisify(legacy.question).call(legacy, ''));

let lineCount = 0;
const longInput = readline.createInterface({ input: Readable.from(['x\n'.repeat(1100), 'y\n']) });
for (const eventName of ['pause', 'resume', 'close']) longInput.on(eventName, () => console.log(eventName, lineCount));
for await (const line of longInput) lineCount += line.length;
console.log(lineCount);
