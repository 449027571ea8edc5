const http = require('http');
const server = http.createServer((req, res) => {
  if (req.url === '/old') return res.writeHead(302, { location: '/new' }).end();
  res.write('first ');
  setTimeout(() => { console.log('server ends'); req.url === '/cut' ? res.destroy() : res.end('second'); }, 200);
}).listen(0, '127.0.0.1', async () => {
  const base = `http://127.0.0.1:${server.address().port}`;
  const response = await fetch(base + '/old');
  console.log('headers', response.status, response.url.endsWith('/new'));
  console.log(await response.text());
  await (await fetch(base + '/cut')).text().catch((error) => console.log(error.message));
  server.close();
});
