const { Worker, isMainThread, parentPort } = require('worker_threads');
if (isMainThread) {
  const tasks = [5, 10, 15, 20], results = [];
  const workers = [1, 2].map(() => new Worker(__filename));
  const feed = (worker) => (tasks.length ? worker.postMessage(tasks.shift()) : worker.terminate());
  for (const worker of workers) feed(worker.on('message', (result) => { results.push(result); feed(worker); }));
  process.on('exit', () => console.log(results.sort((a, b) => a - b)));
} else {
  parentPort.on('message', (n) => {
    let sum = 0;
    for (let i = 0; i < n * 1e4; i++) sum += i;
    parentPort.postMessage(sum);
  });
}
