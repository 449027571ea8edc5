const http = require('http');
let connections = 0;
const server = http.createServer((req, res) => {
  if (req.url === '/block') for (const start = Date.now(); Date.now() - start < 100; );
  if (req.url === '/wait') return setTimeout(() => res.end(req.url), 300);
  if (req.url === '/drop') return req.socket.destroy();
  res.end(req.url);
}).on('connection', () => connections++);
const get = (path) => new Promise((resolve) => {
  http.get({ host: '127.0.0.1', port: server.address().port, path }, (res) => {
    res.on('data', (text) => console.log(String(text))).on('end', resolve);
  }).on('error', (error) => resolve(console.log(error.message, error.code)));
});
server.listen(0, '127.0.0.1', async () => {
  await Promise.all(['/wait', '/block', '/quick'].map(get));
  await get('/again');
  await get('/drop');
  console.log(connections);
  server.close();
});
