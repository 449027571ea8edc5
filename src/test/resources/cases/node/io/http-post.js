const http = require('node:http');
const server = http.createServer(async (req, res) => {
  let body = '';
  for await (const chunk of req) body += chunk;
  console.log('body', body, req.headers['transfer-encoding'], req.headers['x-name']);
  res.writeHead(201, { 'Content-Type': 'application/json', 'Set-Cookie': ['a=1', 'b=2'] });
  try { res.setHeader('late', '1'); } catch (error) { console.log(error.code, error.message); }
  res.write('[1');
  setTimeout(() => res.end(',2]'), 30);
}).listen(0, '127.0.0.1', () => {
  const options = { hostname: '127.0.0.1', port: server.address().port, method: 'post', headers: { 'X-Name': 'Ada' } };
  const req = http.request(options, (res) => {
    console.log(res.statusCode, res.headers['set-cookie'], res.headers['transfer-encoding']);
    res.setEncoding('utf8').on('data', console.log).on('end', () => server.close());
  });
  req.write('one ');
  req.end('two');
});
