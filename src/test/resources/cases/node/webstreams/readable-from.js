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
async function readAll(stream, name = 'read') {
  const reader = stream.getReader();
  try {
    for (let result; !(result = await reader.read()).done;) log(name, result.value);
    log(name, 'done');
  } catch (error) { log(name, 'failed', error?.message ?? error); }
}
runScenarios({
  array() { readAll(ReadableStream.from([1, Promise.resolve(2)])); },
  generator() { readAll(ReadableStream.from((async function* () { log('first'); yield 1; log('second'); yield 2; })())); },
  async cancel() { const r = ReadableStream.from((async function* () { try { yield 1; } finally { log('finally'); } })()).getReader(); await r.read(); watch('cancel', r.cancel()); },
  notIterable() { try { ReadableStream.from(1); } catch (e) { logError(e); } },
  inspect() { const web = require('node:stream/web'); log(web.ReadableStream === ReadableStream); console.log(new ReadableStream(), new WritableStream(), new TransformStream(), new CountQueuingStrategy({ highWaterMark: 1 })); },
});
