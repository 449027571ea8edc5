const http = require('http');
const server = http.createServer((req, res) => {
  req.on('close', () => console.log('req close', req.complete));
  res.on('close', () => { console.log('res close', res.writableEnded); server.close(); });
  res.write('start');
}).listen(0, '127.0.0.1', () => {
  const controller = new AbortController();
  http.get({ host: '127.0.0.1', port: server.address().port, signal: controller.signal }, (res) => {
    res.on('error', (e) => console.log('res error', e.message));
    res.once('data', () => controller.abort());
  }).on('error', (e) => console.log('req error', e.name)).on('close', () => console.log('client close'));
});
