const { Worker } = require('worker_threads');

const worker = new Worker('./workers/square.js', { workerData: 7 });
worker.on('message', (message) => console.log(message));
worker.on('exit', () => {
  new Worker('./workers/missing.js').on('error', (error) => console.log(error.code));
});
