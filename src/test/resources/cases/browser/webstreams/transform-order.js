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
  identity() { const t = new TransformStream(); const w = t.writable.getWriter(); watch('a', w.write(1)); watch('b', w.write(2)); watch('close', w.close()); readAll(t.readable); },
  syncTransform() { const t = new TransformStream({ start: () => log('start'), transform(x, c) { log('transform'); c.enqueue(x); }, flush: () => log('flush') }); const w = t.writable.getWriter(); watch('a', w.write(1)); watch('b', w.write(2)); watch('close', w.close()); readAll(t.readable); },
  asyncTransform() { const t = new TransformStream({ async start() {}, async transform(x, c) { log('transform'); c.enqueue(x); }, async flush() { log('flush'); } }, {}, { highWaterMark: 5 }); const w = t.writable.getWriter(); watch('a', w.write(1)); watch('b', w.write(2)); watch('close', w.close()); readAll(t.readable); },
  throwing() { const t = new TransformStream({ transform() { throw new Error('bad'); } }); const w = t.writable.getWriter(); watch('a', w.write(1)); watch('closed', w.closed); readAll(t.readable); },
  terminate() { const t = new TransformStream({ transform(x, c) { c.terminate(); } }); const w = t.writable.getWriter(); watch('a', w.write(1)); watch('closed', w.closed); readAll(t.readable); },
  cancel() { const t = new TransformStream({ cancel: (r) => log('cancel', r) }); watch('closed', t.writable.getWriter().closed); watch('cancel', t.readable.cancel('why')); },
  abort() { const t = new TransformStream({ cancel: (r) => log('cancel', r) }); watch('abort', t.writable.abort('why')); readAll(t.readable); },
});
