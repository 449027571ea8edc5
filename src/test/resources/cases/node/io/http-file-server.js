// loopscope: file index.html "<h1>Hi</h1>"
const http = require('http');
const fs = require('fs');
const { pipeline } = require('stream');
let piped;
const server = http.createServer((req, res) => {
  const { pathname } = new URL(req.url, `http://${req.headers.host}`);
  if (pathname === '/pipe') return pipeline(fs.createReadStream('index.html'), res, (e) => (piped = [e]));
  fs.readFile('.' + pathname, (error, data) => {
    res.writeHead(error ? 404 : 200, { 'Content-Type': 'text/html' });
    res.end(error ? http.STATUS_CODES[404] : data);
  });
}).listen(0, '127.0.0.1', async () => {
  for (const [method, path] of [['GET', '/index.html'], ['HEAD', '/index.html'], ['GET', '/none'], ['GET', '/pipe']]) {
    const res = await new Promise((resolve) => http.request({ host: '127.0.0.1', port: server.address().port, method, path, agent: false }, resolve).end());
    let text = '';
    for await (const chunk of res) text += chunk;
    console.log(res.statusCode, res.headers.connection, text);
  }
  setTimeout(() => server.close(() => console.log(piped)), 50);
});
