import axios, { isAxiosError } from 'axios';
import { createServer } from 'node:http';
import { once } from 'node:events';
const server = createServer((request, response) => response.end(request.url)).listen(0);
await once(server, 'listening');
const base = `http://127.0.0.1:${server.address().port}`;
const responses = await Promise.all([axios(`${base}/a`), axios.put(`${base}/b`, 'text')]);
console.log(responses.map((response) => response.data), isAxiosError(responses[0]));
server.close();
