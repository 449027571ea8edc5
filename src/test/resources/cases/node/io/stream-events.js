const { Readable, Writable } = require('stream');
const readable = Readable.from(['a', 'b']);
const writable = new Writable({
  highWaterMark: 1,
  write(chunk, encoding, done) { console.log('write', chunk, encoding); setImmediate(done); },
  final(done) { console.log('final'); done(); },
});
for (const name of ['resume', 'pause', 'end', 'close']) readable.on(name, () => console.log('readable', name));
for (const name of ['pipe', 'drain', 'finish', 'unpipe', 'close']) writable.on(name, () => console.log('writable', name));
readable.pipe(writable);
process.nextTick(() => console.log('tick'));
Promise.resolve().then(() => console.log('promise'));
console.log(new Writable().writableHighWaterMark, new Readable().readableHighWaterMark);
