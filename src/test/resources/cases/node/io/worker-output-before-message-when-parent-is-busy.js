const { Worker } = require('node:worker_threads');

const code = `
  const { parentPort, workerData } = require('node:worker_threads');
  parentPort.postMessage('message');
  console.log('output');
  Atomics.store(workerData, 0, 1);
  Atomics.notify(workerData, 0);
  setTimeout(() => {}, 300);
`;
const flag = new Int32Array(new SharedArrayBuffer(4));
new Worker(code, { eval: true, workerData: flag }).on('message', (message) => console.log(message));
Atomics.wait(flag, 0, 0);
Atomics.wait(flag, 0, 1, 20);
