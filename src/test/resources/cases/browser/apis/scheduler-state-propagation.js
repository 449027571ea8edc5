const sleep = (delay) => new Promise((resolve) => setTimeout(resolve, delay));
async function compareYield(label) {
  const order = [];
  await Promise.all([
    scheduler.postTask(() => order.push('task')),
    scheduler.yield().then(() => order.push('yield')),
  ]);
  console.log(label, order.join());
}
const runInBackground = (callback) => scheduler.postTask(callback, { priority: 'background' });
(async () => {
  await runInBackground(() => sleep(5).then(() => compareYield('then')));
  await runInBackground(() => new Promise((resolve) => setTimeout(() => resolve(compareYield('timer callback')))));
  await runInBackground(() => new Promise((resolve) => queueMicrotask(() => resolve(compareYield('microtask')))));
  await compareYield('awaiting caller');
  let release;
  const foreign = new Promise((resolve) => (release = resolve)).then(() => compareYield('foreign reaction'));
  runInBackground(() => release());
  await foreign;
  await new Promise((resolve) => requestIdleCallback(async () => {
    await sleep(5);
    resolve(compareYield('idle callback'));
  }));
  const controller = new TaskController();
  await scheduler.postTask(async () => {
    await sleep(5);
    controller.abort('stop');
    await scheduler.yield().catch((reason) => console.log('yield rejected', reason));
  }, { signal: controller.signal });
})();
