const { Worker } = require('node:worker_threads');
const worker = new Worker(`
  const start = Date.now();
  while (Date.now() - start < 900);
  require('worker_threads').parentPort.postMessage('done');
`, { eval: true });
for (const delay of [200, 400]) setTimeout(() => console.log('main is free', delay), delay);
worker.on('message', console.log);
