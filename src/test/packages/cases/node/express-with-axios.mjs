import express, { Router } from 'express';
import axios from 'axios';
const app = express().set('env', 'test');
app.use(Router().get('/file', (request, response) => response.sendFile(import.meta.filename)));
app.get('/throw', () => { throw new Error('unhandled'); });
app.get('/twice', (request, response) => {
  response.on('finish', () => console.log('finish', request.ip, request.hostname, request.protocol));
  response.sendStatus(202);
  try { response.send('again'); } catch (error) { console.log(error.code); }
});
const server = app.listen(0, '127.0.0.1', async () => {
  const api = axios.create({ baseURL: `http://127.0.0.1:${server.address().port}`, validateStatus: null });
  console.log((await api.get('/file')).data.slice(0, 14));
  console.log((await api.get('/throw')).status);
  console.log((await api.get('/twice')).data);
  server.close();
});
