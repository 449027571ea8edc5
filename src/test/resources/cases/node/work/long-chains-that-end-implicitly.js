const sleep = () => new Promise((resolve) => setTimeout(resolve, 1));
const callbacks = Array.from({ length: 100 }, () => () => setImmediate(runNext));
callbacks.push(() => console.log('callbacks done'), startLoop);

function runNext() {
  callbacks.shift()();
}
async function startLoop() {
  const steps = Array.from({ length: 100 }, () => sleep);
  steps.push(() => new Promise(() => console.log('loop waits forever')));
  while (true) await steps.shift()();
}
runNext();
process.once('beforeExit', runNext);
