const { Worker, isMainThread, parentPort, workerData, threadId } = require('worker_threads');
if (isMainThread) {
  const worker = new Worker(__filename, { workerData: { n: 20, when: new Date(0) } });
  worker.on('online', () => console.log('online', worker.threadId));
  worker.on('message', (message) => {
    console.log('message', message);
    process.nextTick(() => console.log('tick'));
  });
  worker.on('exit', (code) => console.log('exit', code));
  worker.postMessage(new Map([['k', [1]]]));
  console.log('main', threadId, parentPort, workerData);
} else {
  parentPort.postMessage([threadId, workerData]);
  parentPort.once('message', (message) => parentPort.postMessage(message));
}
