const server = require('http').createServer((req, res) => {
  console.log('request', req.url);
  if (req.url === '/slow') {
    setTimeout(() => console.log('timer'), 50);
    for (const end = Date.now() + 600; Date.now() < end; );
  }
  setImmediate(() => console.log('immediate', req.url));
  res.end();
});
server.on('connection', () => console.log('connection'));
server.listen(3000);
// loopscope: request GET /slow at 100ms
// loopscope: request GET /b at 250ms
// loopscope: request GET /c at 400ms
