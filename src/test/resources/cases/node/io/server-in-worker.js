const { Worker, isMainThread, parentPort } = require('worker_threads');
const http = require('http');
if (isMainThread) {
  const worker = new Worker(__filename).on('message', (port) => {
    http.get({ host: '127.0.0.1', port }, (res) => res.on('data', (d) => { console.log(`${d}`); worker.terminate(); }));
  }).on('exit', console.log);
} else {
  const server = http.createServer((req, res) => require('fs').stat(__filename, (e, s) => res.end('file: ' + s.isFile())));
  server.listen(0, '127.0.0.1', () => parentPort.postMessage(server.address().port));
}
