const net = require('net');
const server = net.createServer((socket) => {
  socket.on('error', (e) => console.log(e.message)).on('close', (failed) => { console.log('close', failed); server.close(); });
  socket.write('x');
}).listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1').on('data', () => client.resetAndDestroy());
});
