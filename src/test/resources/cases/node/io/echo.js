const net = require('net');
const server = net.createServer((socket) => {
  console.log('server: connection');
  socket.on('data', (data) => { console.log('server: data', data); socket.write('echo ' + data); });
  for (const name of ['end', 'finish', 'close']) socket.on(name, (...args) => console.log('server:', name, args));
});
server.listen(0, () => {
  console.log('listening', server.listening, Object.keys(server.address()));
  const client = net.createConnection({ port: server.address().port, host: '127.0.0.1' }, () => {
    console.log('client: connect', client.remoteAddress, client.readyState);
    client.write('hi', () => console.log('client: wrote'));
  });
  client.setEncoding('utf8');
  client.on('data', (data) => { console.log('client:', data); client.end(); });
  for (const name of ['ready', 'end', 'finish']) client.on(name, () => console.log('client:', name));
  client.on('close', () => { console.log('client: close'); server.close(() => console.log('closed')); });
});
console.log('script');
