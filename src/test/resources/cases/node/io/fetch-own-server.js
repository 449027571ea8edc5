const http = require('http');
const server = http.createServer((req, res) => {
  console.log(req.method, req.url, req.headers['user-agent']);
  res.statusCode = req.url === '/echo' ? 200 : 404;
  res.setHeader('content-type', 'application/json');
  req.pipe(res);
}).listen(0, '127.0.0.1', async () => {
  const base = `http://127.0.0.1:${server.address().port}`;
  const response = await fetch(base + '/echo', { method: 'POST', body: '{"a":1}' });
  console.log(response.ok, response.headers.get('content-type'), await response.json());
  console.log((await fetch(base + '/none')).statusText);
  server.close(() => setTimeout(() => fetch(base).catch((error) => console.log(error.name, error.message, error.cause.code)), 50));
});
