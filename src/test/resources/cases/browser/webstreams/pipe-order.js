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
  filled() { watch('pipe', createFilled(1, 2, 3).pipeTo(createSink())); },
  pulled() { watch('pipe', createSource([1, 2, 3]).pipeTo(createSink())); },
  largeQueue() { watch('pipe', createSource([1, 2, 3], { highWaterMark: 0 }).pipeTo(createSink({ highWaterMark: 9 }))); },
  empty() { watch('pipe', createFilled().pipeTo(createSink())); },
  preventClose() { watch('pipe', createFilled(1).pipeTo(createSink(), { preventClose: true })); },
  through() { readAll(createSource([1, 2]).pipeThrough(new TransformStream({ transform(x, c) { log('transform'); c.enqueue(x); } }))); },
  chain() { watch('pipe', createFilled(1, 2).pipeThrough(new TransformStream()).pipeTo(createSink())); },
});
