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
runScenarios({
  async filled() { for await (const x of createFilled(1, 2, 3)) log(x); log('end'); },
  async pulled() { for await (const x of createSource([1, 2, 3], { highWaterMark: 0 })) log(x); log('end'); },
  async earlyExit() { const s = createSource([1, 2, 3]); for await (const x of s) { log(x); break; } log('end', s.locked); },
  async preventCancel() { const s = createSource([1, 2, 3]); for await (const x of s.values({ preventCancel: true })) { log(x); break; } log('end', s.locked); },
  async errored() { try { for await (const x of new ReadableStream({ pull(c) { c.error('bad'); } })) log(x); } catch (e) { log(e); } },
  overlapping() { const i = createFilled(1, 2).values(); for (const n of 'abcd') watch(n, i.next()); watch('return', i.return(5)); },
  returnFirst() { const i = createSource([1]).values(); watch('return', i.return(5)); watch('next', i.next()); },
});
