const net = require('net');
const server = net.createServer((socket) => {
  socket.setTimeout(50, () => { console.log('idle'); socket.end('bye'); });
  socket.resume();
}).listen(0, '127.0.0.1', async () => {
  for await (const chunk of net.connect(server.address().port, '127.0.0.1')) console.log(String(chunk));
  server.unref();
  console.log('done');
});
