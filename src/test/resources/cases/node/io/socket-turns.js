const net = require('net');
let turn = 0;
let spinning = true;
const log = (text) => () => console.log(turn, text);
const server = net.createServer((socket) => {
  log('connection')();
  for (const name of ['data', 'end', 'finish', 'close']) socket.on(name, log('server ' + name));
  socket.write('welcome');
}).listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1');
  for (const name of ['connect', 'data', 'end', 'finish', 'close']) client.on(name, log('client ' + name));
  client.end('hello');
  client.on('close', () => server.close(() => { log('server closed')(); spinning = false; }));
  (function spin() { if (spinning) setImmediate(() => { turn++; spin(); }); })();
});
