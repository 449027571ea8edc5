const http = require('http');
const server = http.createServer((req, res) => {
  console.log('request', req.method, req.url, req.httpVersion, Object.keys(req.headers), req.headers.connection);
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
  setImmediate(() => console.log('immediate'));
  for (const name of ['finish', 'close']) res.on(name, () => console.log('res', name));
  req.on('close', () => console.log('req close'));
  res.setHeader('Content-Type', 'text/plain');
  res.end('Hello');
  console.log(res.headersSent, res.writableEnded);
});
server.listen(0, '127.0.0.1', () => {
  const req = http.get(`http://127.0.0.1:${server.address().port}/a?b=1`, (res) => {
    console.log(res.statusCode, res.statusMessage, { ...res.headers, date: typeof res.headers.date });
    res.on('data', (chunk) => console.log('data', String(chunk)));
    res.on('end', () => { console.log('end'); server.close(() => console.log('closed')); });
    res.on('close', () => console.log('client res close'));
  });
  for (const name of ['socket', 'finish', 'close']) req.on(name, () => console.log('client', name));
});
