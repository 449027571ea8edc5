const { Worker, isMainThread, parentPort } = require('worker_threads');
if (isMainThread) {
  process.env.SHARED = 'yes';
  const worker = new Worker(__filename, { argv: ['a', 1] });
  worker.on('message', (m) => { console.log(m); worker.postMessage('stop'); });
  worker.on('exit', (code) => console.log('exit', code));
} else {
  parentPort.postMessage([process.env.SHARED, process.argv.slice(2), Buffer.from('hi')]);
  parentPort.on('message', () => parentPort.close());
}
