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
const createSink = (strategy) => new WritableStream({
  write: (chunk) => log('write', chunk), close: () => log('close'), abort: (reason) => log('abort', reason),
}, strategy);
runScenarios({
  syncSink() { const w = createSink().getWriter(); watch('a', w.write(1)); watch('b', w.write(2)); watch('ready', w.ready); watch('close', w.close()); watch('closed', w.closed); },
  asyncSink() { const w = new WritableStream({ async start() {}, async write(x) { log('write', x); }, async close() { log('close'); } }).getWriter(); watch('a', w.write(1)); watch('b', w.write(2)); watch('close', w.close()); },
  emptySink() { const w = new WritableStream().getWriter(); watch('a', w.write(1)); watch('close', w.close()); },
  async awaitReady() { const w = createSink({ highWaterMark: 2 }).getWriter(); for (const x of [1, 2, 3, 4]) { await w.ready; log('ready', w.desiredSize); w.write(x); } },
  abort() { const w = createSink().getWriter(); watch('a', w.write(1)); watch('abort', w.abort('why')); watch('closed', w.closed); watch('ready', w.ready); },
  async abortInFlight() { const w = new WritableStream({ write: (x, c) => new Promise((_, reject) => c.signal.addEventListener('abort', () => reject(c.signal.reason))) }).getWriter(); watch('a', w.write(1)); for (let i = 0; i < 5; i++) await 0; watch('abort', w.abort('why')); },
  throwingWrite() { const w = new WritableStream({ write() { throw new Error('bad'); } }).getWriter(); watch('a', w.write(1)); watch('b', w.write(2)); watch('closed', w.closed); },
  release() { const w = createSink().getWriter(); watch('closed', w.closed); w.releaseLock(); watch('ready', w.ready); },
});
