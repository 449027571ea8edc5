const fs = require('fs'); const { Readable, Writable } = require('stream'); const { pipeline } = require('stream/promises');
(async () => {
  fs.writeFileSync('web-stream.tmp', 'hello file');
  await Readable.toWeb(fs.createReadStream('web-stream.tmp')).pipeThrough(new TextDecoderStream()).pipeTo(new WritableStream({ write: (x) => console.log(x) }));
  await pipeline(Readable.fromWeb(new Response('abc').body), fs.createWriteStream('web-stream.tmp'));
  await pipeline(new Response('abcd').body, fs.createWriteStream('web-stream.tmp'));
  console.log(fs.readFileSync('web-stream.tmp', 'utf8')); fs.unlinkSync('web-stream.tmp');
  class Upper extends TransformStream { constructor() { super({ transform: (x, c) => c.enqueue(x.toUpperCase()) }); } }
  console.log(await Array.fromAsync(ReadableStream.from('ab').pipeThrough(new Upper())));
  console.log(await new Response('x').body.getReader().read());
  await pipeline(Readable.from(['p']), new WritableStream({ write: (x) => console.log(x) }));
  console.log(await (await fetch('data:,hi')).body.getReader().read());
  console.log(new TextDecoderStream());
  try { Readable.toWeb({}); } catch (e) { console.log(e.message); }
  try { structuredClone(new ReadableStream()); } catch (e) { console.log(e.name); }
  console.log(new WritableStream().getWriter(), new TextEncoderStream());
  const c = new ReadableStream({ start(c) { console.log(c); } }).getReader(); console.log(c);
  new WritableStream({ write() { throw new Error('boom'); } }).getWriter().write(1);
  process.on('unhandledRejection', (e) => console.log('unhandled', e.message));
})();
