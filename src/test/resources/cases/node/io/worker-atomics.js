const { Worker, isMainThread, workerData } = require('worker_threads');
if (isMainThread) {
  const shared = new Int32Array(new SharedArrayBuffer(8));
  const start = Date.now();
  console.log(Atomics.wait(shared, 0, 0, 100), Date.now() - start >= 99, Atomics.wait(shared, 0, 1));
  new Worker(__filename, { workerData: shared });
  console.log(Atomics.wait(shared, 0, 0), shared[0]);
  const waiting = Atomics.waitAsync(shared, 1, 0, 20);
  console.log(waiting.async, Atomics.waitAsync(shared, 1, 5));
  waiting.value.then(console.log);
  setTimeout(() => console.log('end'), 200);
} else {
  setTimeout(() => { Atomics.store(workerData, 0, 7); Atomics.notify(workerData, 0); }, 30);
}
