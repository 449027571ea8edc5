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
const encode = (text) => new TextEncoder().encode(text);
runScenarios({
  responseBody() { const r = new Response('hi'); log(r.body === r.body, r.body instanceof ReadableStream, r.bodyUsed); readAll(r.body); log(r.bodyUsed); },
  streamAsBody() { const s = createFilled(encode('a'), encode('b')); const r = new Response(s); log(r.body === s, r.headers.get('content-type')); watch('text', r.text()); log(s.locked, r.bodyUsed); },
  cloned() { const r = new Response(createFilled(encode('[1]'))); const copy = r.clone(); watch('json', r.json()); watch('text', copy.text()); },
  failing() { watch('text', new Response(new ReadableStream({ pull(c) { c.error(new Error('bad')); } })).text()); },
  wrongChunk() { watch('text', new Response(createFilled('text')).text()); },
  lockedBody() { const r = new Response('hi'); r.body.getReader(); watch('text', r.text()); try { r.clone(); } catch (e) { logError(e); } try { new Response(r.body); } catch (e) { logError(e); } },
  usedBody() { const r = new Response('hi'); r.text(); log(r.body.locked); },
  touchedBody() { const r = new Response('hi'); r.body; watch('text', r.text()); },
  request() { const init = { method: 'POST', body: createFilled(encode('a')) }; try { new Request('http://localhost/', init); } catch (e) { logError(e); } watch('text', new Request('http://localhost/', { ...init, duplex: 'half' }).text()); },
  blob() { readAll(new Blob(['ab', 'c']).stream()); },
  emptyBlob() { readAll(new Blob([]).stream()); },
});
