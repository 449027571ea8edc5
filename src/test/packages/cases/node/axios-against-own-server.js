const http = require('http');
const axios = require('axios');
const server = http.createServer((request, response) => {
  let body = '';
  request.on('data', (chunk) => (body += chunk)).on('end', () => {
    if (request.url === '/slow') return void setTimeout(() => response.end('late'), 300);
    if (request.url === '/old') return void response.writeHead(302, { location: '/new' }).end();
    response.writeHead(request.url === '/missing' ? 404 : 200, { 'content-type': 'application/json' });
    response.end(JSON.stringify({ method: request.method, url: request.url, body }));
  });
}).listen(0, async () => {
  const api = axios.create({ baseURL: `http://localhost:${server.address().port}` });
  api.interceptors.request.use((config) => (console.log('request', config.url), config));
  const { status, data, headers } = await api.get('/users', { params: { id: 1 } });
  console.log(status, data, headers['content-type']);
  console.log((await api.post('/users', { name: 'Ada' })).data);
  console.log((await api.get('/old')).data.url);
  await api.get('/missing').catch((error) => console.log(error.message, error.code, error.response.status));
  await api.get('/slow', { timeout: 50 }).catch((error) => console.log(error.message, error.code));
  await api.get('/slow', { signal: AbortSignal.timeout(50) }).catch((error) => console.log(error.name, axios.isCancel(error)));
  server.close();
  await api.get('/closed').catch((error) => console.log(error.code));
});
