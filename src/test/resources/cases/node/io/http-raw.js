const http = require('http');
const net = require('net');
const server = http.createServer((req, res) => { res.sendDate = false; res.write('a'); res.end(req.url); });
const send = (text) => new Promise((resolve) => {
  let all = '';
  net.connect(server.address().port, '127.0.0.1').on('data', (d) => (all += d)).on('close', () => resolve(console.log(JSON.stringify(all)))).write(text);
});
server.listen(0, '127.0.0.1', async () => {
  await send('GET /1 HTTP/1.1\r\nHost: x\r\n\r\nGET /2 HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n');
  await send('GET /old HTTP/1.0\r\n\r\n');
  await send('hello\n');
  server.close();
});
