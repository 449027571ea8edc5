const { Worker } = require('worker_threads');
const run = (code, then = () => {}) => new Promise((resolve) => {
  const worker = new Worker(code, { eval: true });
  worker.on('error', (error) => console.log('error', error instanceof RangeError, error.message, error.code));
  worker.on('exit', (status) => resolve(console.log('exit', status)));
  then(worker);
});
(async () => {
  await run('throw Object.assign(new RangeError("boom"), { code: "X" })');
  await run('Promise.reject(new Error("later"))');
  await run('setTimeout(() => process.exit(3), 5); setTimeout(() => {}, 1e6)');
  await run('console.log("one"); console.log("two")');
  await run('while (true);', (worker) => setTimeout(() => worker.terminate().then((code) => console.log('stopped', code)), 400));
  await run('(');
  new Worker('setInterval(() => {}, 10)', { eval: true }).unref();
})();
