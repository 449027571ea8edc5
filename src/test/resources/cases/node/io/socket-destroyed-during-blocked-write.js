const net = require('node:net');

const server = net.createServer({ pauseOnConnect: true }, (socket) => server.once('done', () => socket.destroy()));
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1', () => {
    console.log(client.write(Buffer.alloc(100_000)), client.writableLength);
    console.log(client.write(Buffer.alloc(20_000_000), (error) => console.log('written', error?.code)), client.writableLength);
    client.write('queued', (error) => console.log('queued', error?.code));
    setTimeout(() => client.destroy(), 100);
  });
  client.on('close', () => {
    console.log('close', client.remotePort, client.localPort);
    server.close().emit('done');
  });
});
