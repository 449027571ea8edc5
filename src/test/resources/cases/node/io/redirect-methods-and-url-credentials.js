const http = require('node:http');

const server = http.createServer((req, res) => {
  if (req.url !== '/target') return res.writeHead(Number(req.url.slice(1)), { location: '/target' }).end();
  let body = '';
  req.on('data', (chunk) => (body += chunk));
  req.on('end', () => {
    console.log(req.method, JSON.stringify(body), req.headers['content-type'], req.headers.authorization);
    res.end();
  });
});
server.listen(0, '127.0.0.1', async () => {
  const authority = `127.0.0.1:${server.address().port}`;
  for (const status of [301, 302, 303, 307]) {
    for (const method of ['POST', 'PUT', 'HEAD']) {
      await fetch(`http://${authority}/${status}`, { method, body: method === 'HEAD' ? null : 'text' });
    }
  }
  http.get(`http://ada:p%40ss@${authority}/target`, (res) => res.resume().on('end', () => server.close()));
});
