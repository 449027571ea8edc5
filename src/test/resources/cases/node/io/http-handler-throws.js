const http = require('http');
const server = http.createServer(() => { throw new Error('oops'); }).listen(0, '127.0.0.1', () => {
  http.get(`http://127.0.0.1:${server.address().port}`);
});
process.on('exit', (code) => console.log('exit', code));
