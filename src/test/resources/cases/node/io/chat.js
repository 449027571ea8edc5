const net = require('net');
const peers = new Set();
const server = net.createServer((socket) => {
  peers.add(socket);
  socket.on('close', () => { peers.delete(socket); if (!peers.size) server.close(() => console.log('closed')); });
  socket.on('data', (text) => peers.forEach((peer) => peer !== socket && peer.end(text)));
}).listen(0, '127.0.0.1', () => {
  const [a, b, c] = ['a', 'b', 'c'].map((name) => net.connect(server.address().port, '127.0.0.1', () => console.log(name, 'in')).on('data', (d) => console.log(name, 'got', `${d}`)));
  setTimeout(() => a.end('hello'), 100);
});
