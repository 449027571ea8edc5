const http = require('node:http');
const { Readable } = require('node:stream');
const { pipeline, finished } = require('node:stream/promises');

const server = http.createServer(async (req, res) => {
  console.log('small write:', res.write('a'), 'large write:', res.write(Buffer.alloc(70_000)), res.writableNeedDrain);
  await new Promise((resolve) => res.once('drain', resolve));
  console.log('drain', res.writableNeedDrain, res.writableLength);
  await finished(req.resume());
  await pipeline(Readable.from([Buffer.alloc(6_000_000)]), res);
  console.log('response written');
  server.close();
});
server.listen(0, '127.0.0.1', () => {
  const req = http.request({ host: '127.0.0.1', port: server.address().port, method: 'POST', agent: false }, (res) => {
    setTimeout(async () => {
      console.log('client starts to read', res.complete);
      let byteCount = 0;
      for await (const chunk of res) byteCount += chunk.length;
      console.log('received', byteCount);
    }, 300);
  });
  pipeline(Readable.from(['body']), req);
});
