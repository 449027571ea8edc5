const http = require('node:http');

const server = http.createServer((req, res) => res.writeHead(req.url === '/old' ? 302 : 200, { location: '/new' }).end());
server.listen(0, '127.0.0.1', async () => {
  for (const redirect of ['follow', 'manual', 'error']) {
    await fetch(`http://127.0.0.1:${server.address().port}/old`, { redirect }).then(
      (response) => console.log(redirect, response.status, response.redirected, new URL(response.url).pathname),
      (error) => console.log(redirect, error.message, error.cause.message),
    );
  }
  server.close();
});
