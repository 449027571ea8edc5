const http = require('http');
const server = http.createServer((req, res) => {
  console.log('request', req.method, req.url, req.headers['content-type'], req.socket.remoteAddress);
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('microtask'));
  setImmediate(() => console.log('immediate'));
  req.on('data', (chunk) => console.log('data', String(chunk)));
  req.on('end', () => {
    console.log('req end');
    res.end('ok', () => console.log('end callback'));
  });
  req.on('close', () => console.log('req close'));
  res.on('finish', () => console.log('res finish'));
  res.on('close', () => console.log('res close'));
});
server.on('connection', (socket) => {
  console.log('connection');
  socket.on('end', () => console.log('socket end'));
  socket.on('close', () => console.log('socket close'));
});
server.listen(3000);
// loopscope: request GET /a at 100ms
// loopscope: request POST /b at 400ms {"a":1}
