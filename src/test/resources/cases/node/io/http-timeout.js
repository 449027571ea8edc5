const http = require('http');
const server = http.createServer((req, res) => res.on('close', () => server.close(() => console.log('closed'))));
server.listen(0, '127.0.0.1', () => {
  const req = http.get({ host: '127.0.0.1', port: server.address().port, timeout: 100 });
  req.on('timeout', () => { console.log('timeout'); req.destroy(); });
  req.on('error', (error) => console.log(error.message));
});
