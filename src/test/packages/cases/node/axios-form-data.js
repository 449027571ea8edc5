const http = require('node:http');
const axios = require('axios');
const server = http.createServer(async (request, response) => {
  const chunks = [];
  for await (const chunk of request) chunks.push(chunk);
  const headers = { 'content-type': request.headers['content-type'] };
  const form = await new Response(Buffer.concat(chunks), { headers }).formData();
  response.end(`${form.get('title')} ${form.get('file').name} ${await form.get('file').text()}`);
});
server.listen(0, '127.0.0.1', async () => {
  const form = new FormData();
  form.append('title', 'Report');
  form.append('file', new Blob(['a,b']), 'rows.csv');
  const url = `http://127.0.0.1:${server.address().port}/`;
  console.log((await axios.post(url, form)).data);
  console.log(await (await fetch(url, { method: 'POST', body: form })).text());
  server.close();
});
