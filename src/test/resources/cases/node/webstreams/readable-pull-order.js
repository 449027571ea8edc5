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
const createSource = (chunks, strategy) => new ReadableStream({
  pull(controller) { log('pull'); chunks.length ? controller.enqueue(chunks.shift()) : controller.close(); },
  cancel: (reason) => log('cancel', reason),
}, strategy);
const createFilled = (...chunks) => new ReadableStream({
  start(controller) { chunks.forEach((chunk) => controller.enqueue(chunk)); controller.close(); },
});
async function readAll(stream, name = 'read') {
  const reader = stream.getReader();
  try {
    for (let result; !(result = await reader.read()).done;) log(name, result.value);
    log(name, 'done');
  } catch (error) { log(name, 'failed', error?.message ?? error); }
}
runScenarios({
  syncPull() { readAll(createSource([1, 2])); },
  zeroHighWaterMark() { readAll(createSource([1, 2], { highWaterMark: 0 })); },
  asyncStartAndPull() { let n = 0; readAll(new ReadableStream({ async start() { log('start'); }, async pull(c) { log('pull'); await null; n < 2 ? c.enqueue(n++) : c.close(); } })); },
  promisePull() { new ReadableStream({ async pull(c) { log('pull'); c.enqueue(1); } }, { highWaterMark: 3 }); },
  noStart() { new ReadableStream({ pull(c) { log('pull'); c.enqueue(1); } }, { highWaterMark: 3 }); },
  closedOrder() { const reader = createFilled(1).getReader(); watch('closed', reader.closed); watch('a', reader.read()); watch('b', reader.read()); },
  closeWithPendingRead() { let c; const reader = new ReadableStream({ start(x) { c = x; } }).getReader(); watch('closed', reader.closed); watch('a', reader.read()); c.close(); },
  errorWithPendingRead() { let c; const reader = new ReadableStream({ start(x) { c = x; } }).getReader(); watch('a', reader.read()); watch('closed', reader.closed); c.error('bad'); },
  throwingPull() { readAll(new ReadableStream({ pull() { throw new Error('bad'); } })); },
  cancel() { const reader = createSource([1]).getReader(); watch('read', reader.read()); watch('cancel', reader.cancel('why')); watch('closed', reader.closed); },
  asyncCancel() { watch('cancel', new ReadableStream({ async cancel() {} }).cancel()); watch('empty', new ReadableStream().cancel()); },
  release() { const reader = new ReadableStream().getReader(); watch('read', reader.read()); watch('closed', reader.closed); reader.releaseLock(); },
});
