const { Readable, Writable, Transform, pipeline, finished } = require('node:stream');

const createSink = () => new Writable({ write: (chunk, encoding, callback) => callback() });
const printError = (error) => console.log(error.constructor.name, Object.keys(error), String(error), '|', error.stack.split('\n')[0]);
const operations = [
  () => createSink().write(1),
  () => createSink().write({}),
  () => createSink().write(null),
  () => createSink().write('a', 'utf9'),
  () => new Writable({ defaultEncoding: 'utf9' }),
  () => new Writable().write('a'),
  () => new Transform().write('a'),
  () => new Readable({ highWaterMark: -1 }),
  () => Readable.from(1),
  () => Readable.from([]).map('a'),
  () => Readable.from([]).take(-1),
  () => Readable.from([]).map(() => {}, { concurrency: 0 }),
  () => pipeline(Readable.from([]), () => {}),
  () => pipeline(Readable.from([]), createSink()),
  () => pipeline(() => 1, createSink(), () => {}),
  () => pipeline(Readable.from([]), () => ({}), createSink(), () => {}),
  () => finished({}, () => {}),
  () => finished(createSink(), 1, () => {}),
  () => new Readable().on('error', printError).push(1),
  () => createSink().on('error', printError).end().write('a'),
];
for (const operation of operations) {
  try {
    operation();
  } catch (error) {
    printError(error);
  }
}
Readable.from([]).reduce(() => {}).catch((error) => console.log(error.code, error.message));
