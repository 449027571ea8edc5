const express = require('express');
const axios = require('axios');
const zlib = require('zlib');
const { AsyncLocalStorage } = require('async_hooks');
const storage = new AsyncLocalStorage();
const app = express();
app.use((request, response, next) => storage.run({ id: request.url }, next));
app.use(express.static(__dirname));
app.use(express.text());
app.use(express.raw());
app.param('id', (request, response, next, id) => {
  setImmediate(() => {
    request.id = +id;
    next();
  });
});
app
  .route('/x/:id')
  .get((request, response) => response.send({ id: request.id, store: storage.getStore() }))
  .delete((request, response) => response.status(204).end());
app.post('/t', (request, response) =>
  response.format({ text: () => response.send(request.body + storage.getStore().id) }),
);
app.get('/sse', (request, response) => {
  response.set('content-type', 'text/event-stream');
  response.flushHeaders();
  let index = 0;
  const timer = setInterval(() => {
    response.write('d' + index++);
    if (index === 3) {
      clearInterval(timer);
      response.end();
    }
  }, 30);
  request.on('close', () => console.log('closed'));
});
app.get('/gz', (request, response) => response.set('content-encoding', 'gzip').send(zlib.gzipSync('zipped')));
app.get('/dl', (request, response) => response.download(__filename));
const server = app.listen(0, async () => {
  const api = axios.create({ baseURL: 'http://localhost:' + server.address().port });
  const report = async (label, action) => {
    try {
      console.log(label, await action());
    } catch (error) {
      console.log(label, 'ERR', error.message);
    }
  };
  await report('param', async () => (await api.get('/x/3')).data);
  await report('delete', async () => (await api.delete('/x/3')).status);
  await report('text', async () => (await api.post('/t', 'hey', { headers: { 'content-type': 'text/plain' } })).data);
  await report('stream', async () => {
    const chunks = [];
    for await (const chunk of (await api.get('/sse', { responseType: 'stream' })).data) chunks.push(String(chunk));
    return chunks;
  });
  await report('static', async () => (await api.get('/express-streams-and-static-files.js')).headers['content-type']);
  await report('download', async () => (await api.get('/dl')).headers['content-disposition']);
  await report('head', async () => (await api.head('/x/1', { auth: { username: 'a', password: 'b' } })).status);
  await report('form', async () => (await api.post('/t', new URLSearchParams({ a: 1 }))).status);
  await report(
    'progress',
    async () =>
      (await api.get('/x/1', { responseType: 'arraybuffer', onDownloadProgress: (event) => console.log(event.loaded) }))
        .data.length,
  );
  await report('cancel', async () => {
    const source = axios.CancelToken.source();
    source.cancel('cancelled');
    await api.get('/sse', { cancelToken: source.token });
  });
  await report('gzip', async () => (await api.get('/gz')).data);
  server.close();
});
