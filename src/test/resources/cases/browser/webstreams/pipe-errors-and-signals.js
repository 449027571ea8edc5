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
const createSink = (strategy) => new WritableStream({
  write: (chunk) => log('write', chunk), close: () => log('close'), abort: (reason) => log('abort', reason),
}, strategy);
runScenarios({
  sourceError() { let n = 0; watch('pipe', new ReadableStream({ pull(c) { n++ ? c.error('bad') : c.enqueue(1); } }).pipeTo(createSink())); },
  preventAbort() { watch('pipe', new ReadableStream({ pull(c) { c.error('bad'); } }).pipeTo(createSink(), { preventAbort: true })); },
  sinkError() { watch('pipe', createSource([1, 2, 3]).pipeTo(new WritableStream({ write() { throw 'bad'; } }))); },
  alreadyAborted() { watch('pipe', createSource([1]).pipeTo(createSink(), { signal: AbortSignal.abort('why') })); },
  abortInWrite() { const c = new AbortController(); watch('pipe', createSource([1, 2, 3]).pipeTo(new WritableStream({ write(x) { log('write', x); c.abort('why'); }, abort: (r) => log('abort', r) }), { signal: c.signal })); },
  closedSink() { const sink = createSink(); sink.close(); watch('pipe', new ReadableStream().pipeTo(sink)); },
});
