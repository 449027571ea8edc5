const { AsyncLocalStorage } = require('async_hooks');
const { Worker } = require('worker_threads');
const http = require('http');
const storage = new AsyncLocalStorage();
const log = (text) => console.log(text, storage.getStore());
const server = http.createServer((req, res) => {
  log('request');
  storage.run('handler', () => require('fs').stat('.', () => { log('stat'); res.end(); }));
}).listen(0, '127.0.0.1', async () => {
  for (const name of ['first', 'second']) {
    await new Promise((resolve) => storage.run(name, () => {
      http.get({ host: '127.0.0.1', port: server.address().port }, (res) => { log('response'); res.resume().on('end', () => setTimeout(resolve, 20)); });
    }));
  }
  server.close();
  storage.run('parent', () => new Worker('', { eval: true })).on('exit', () => log('exit'));
});
