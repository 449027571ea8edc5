const net = require('net');
const server = net.createServer((socket) => {
  socket.on('end', () => console.log('server end')).pipe(socket);
  server.close();
}).listen(0, '127.0.0.1', () => {
  net.connect(server.address().port, '127.0.0.1').on('data', () => console.log('client data')).end('x');
});
