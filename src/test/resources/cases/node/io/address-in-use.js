const net = require('net');
const first = net.createServer().listen(0, '127.0.0.1', () => {
  const { port } = first.address();
  net.createServer().listen(port, '127.0.0.1').on('error', (error) => {
    console.log(error.message.replace(port, 'PORT'), Object.keys(error));
    first.close(() => {
      net.connect(port, '127.0.0.1').on('error', (error) => console.log(error.message.replace(port, 'PORT'), Object.keys(error)));
      first.close((error) => console.log(error.code));
    });
  });
});
