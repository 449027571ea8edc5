const http = require('node:http');

const server = http.createServer((req, res) => {
  console.log('request');
  req.pipe(res);
});
server.listen(0, '127.0.0.1', () => {
  const options = { host: '127.0.0.1', port: server.address().port, method: 'PUT', headers: { Expect: '100-continue' } };
  const req = http.request(options, (res) => {
    res.on('data', (chunk) => console.log(res.statusCode, String(chunk))).on('end', () => server.close());
  });
  req.on('continue', () => {
    console.log('continue');
    req.end('body');
  });
});
