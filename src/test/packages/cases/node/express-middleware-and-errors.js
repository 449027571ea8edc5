const express = require('express');
const app = express();
app.use(express.json());
app.use(express.urlencoded({ extended: true }));
app.use((request, response, next) => {
  console.log('before', request.method, request.path);
  next();
  console.log('after next');
});
app.get('/users/:id', async (request, response) => {
  await new Promise((resolve) => setTimeout(resolve, 20));
  response.json({ id: request.params.id, query: request.query });
});
app.post('/users', (request, response) => response.status(201).send(request.body));
app.get('/fail', async () => { throw new Error('boom'); });
app.get('/old', (request, response) => response.cookie('seen', '1').redirect('/api/ping'));
app.use('/api', express.Router().get('/ping', (request, response) => response.send('pong')));
app.use((error, request, response, next) => response.status(error.status ?? 500).json({ error: error.type ?? error.message }));
const server = app.listen(0, async () => {
  const send = async (path, options) => {
    const response = await fetch(`http://localhost:${server.address().port}${path}`, options);
    console.log(response.status, response.headers.get('content-type'), response.headers.get('etag'), await response.text());
  };
  const post = (body, type = 'application/json') => ({ method: 'POST', headers: { 'content-type': type }, body });
  await send('/users/7?sort=name');
  await send('/users', post('{"name":"Ada"}'));
  await send('/users', post('a[b]=1', 'application/x-www-form-urlencoded'));
  await send('/users', post('{oops'));
  await send('/fail');
  await send('/old');
  await send('/nowhere');
  server.close();
});
