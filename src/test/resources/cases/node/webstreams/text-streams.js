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
  decode() { readAll(createFilled(new Uint8Array([104, 195]), new Uint8Array([169]), new Uint8Array([195])).pipeThrough(new TextDecoderStream())); },
  encode() { readAll(createFilled('a\ud83d', '\ude00', '', '\ud83d').pipeThrough(new TextEncoderStream())); },
  direct() { const t = new TextDecoderStream(); const w = t.writable.getWriter(); log(t.encoding, t.fatal); watch('a', w.write(new Uint8Array([65]))); watch('close', w.close()); readAll(t.readable); },
});
