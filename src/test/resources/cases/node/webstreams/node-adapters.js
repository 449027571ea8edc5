// Each scenario runs in its own task. "event@n" means that n microtasks of a chain ran before it.
let events = [];
let microtaskCount = 0;
const log = (...words) => void events.push(`${words.join(' ')}@${microtaskCount}`);
const logError = (error) => log(error?.name, error?.code, error?.message ?? error);
const watch = (name, promise) => promise.then(
  (result) => log(name, JSON.stringify(result)), (error) => log(name, 'rejected', error?.message ?? error));
async function runScenarios(scenarios) {
  for (const [name, scenario] of Object.entries(scenarios)) {
    events = [];
    microtaskCount = 0;
    const count = () => { if (++microtaskCount < 70) queueMicrotask(count); };
    queueMicrotask(count);
    scenario();
    await new Promise((resolve) => setTimeout(resolve, 30));
    console.log(`${name}: ${events.join(', ')}`);
  }
}
const stream = require('node:stream');
const createSource = (chunks, strategy) => new ReadableStream({
  pull(controller) { log('pull'); chunks.length ? controller.enqueue(chunks.shift()) : controller.close(); },
  cancel: (reason) => log('cancel', reason),
}, strategy);
const createFilled = (...chunks) => new ReadableStream({
  start(controller) { chunks.forEach((chunk) => controller.enqueue(chunk)); controller.close(); },
});
const createSink = (strategy) => new WritableStream({
  write: (chunk) => log('write', chunk), close: () => log('close'), abort: (reason) => log('abort', reason),
}, strategy);
async function readAll(stream, name = 'read') {
  const reader = stream.getReader();
  try {
    for (let result; !(result = await reader.read()).done;) log(name, result.value);
    log(name, 'done');
  } catch (error) { log(name, 'failed', error?.message ?? error); }
}
runScenarios({
  readableToWeb() { readAll(stream.Readable.toWeb(stream.Readable.from(['a', 'b']))); },
  readableFromWeb() { stream.Readable.fromWeb(createSource(['a', 'b'])).on('data', (x) => log('data', x)).on('end', () => log('end')).on('close', () => log('close')); },
  writableToWeb() { watch('pipe', createFilled('a', 'b').pipeTo(stream.Writable.toWeb(new stream.Writable({ highWaterMark: 1, write(x, _, done) { log('write', x); queueMicrotask(done); } })))); },
  writableFromWeb() { const w = stream.Writable.fromWeb(createSink()); w.write('a', () => log('written')); w.end('b', () => log('finish')); },
  destroy() { stream.Readable.fromWeb(createSource(['a'])).on('error', logError).destroy(new Error('bad')); },
  duplexToWeb() { readAll(createFilled('a').pipeThrough(stream.Duplex.toWeb(new stream.PassThrough()))); },
  duplexFromWeb() { stream.Duplex.fromWeb(new TransformStream()).on('data', (x) => log('data', x)).on('end', () => log('end')).end('a'); },
  pipeline() { watch('pipeline', stream.promises.pipeline(createFilled('a'), new TransformStream(), new stream.Writable({ write(x, _, done) { log('write', x); done(); } }))); },
  finished() { const s = createFilled('a'); watch('finished', stream.promises.finished(s)); readAll(s); },
  consumers() { watch('text', require('node:stream/consumers').text(createFilled('a', 'b'))); },
});
