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
  pulled() { let n = 0; readAll(new ReadableStream({ type: 'bytes', pull(c) { log('pull', c.desiredSize, c.byobRequest); n < 2 ? c.enqueue(new Uint8Array([n++, 7])) : c.close(); } })); },
  transfer() { const bytes = new Uint16Array([1, 2]); readAll(new ReadableStream({ type: 'bytes', start(c) { c.enqueue(bytes); log(bytes.length, c.desiredSize); c.close(); } })); },
  tee() { let n = 0; const [a, b] = new ReadableStream({ type: 'bytes', pull(c) { log('pull'); n < 2 ? c.enqueue(new Uint8Array([n++])) : c.close(); } }).tee(); readAll(a, 'a'); readAll(b, 'b'); },
  strategies() { new ReadableStream({ start(c) { c.enqueue(new Uint8Array(3)); log(c.desiredSize); } }, new ByteLengthQueuingStrategy({ highWaterMark: 8 })); const s = new CountQueuingStrategy({ highWaterMark: 4 }); log(s.highWaterMark, s.size('x')); },
});
