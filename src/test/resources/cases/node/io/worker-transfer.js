const { Worker, isMainThread, parentPort } = require('worker_threads');
if (isMainThread) {
  const { port1, port2 } = new MessageChannel();
  const bytes = new Uint8Array([1, 2]);
  new Worker(__filename).postMessage({ port: port2, bytes }, [port2, bytes.buffer]);
  console.log(bytes.length);
  port1.on('message', console.log).on('close', () => console.log('close'));
} else {
  parentPort.once('message', ({ port, bytes }) => { port.postMessage(bytes); port.close(); });
}
