const http = require('node:http');

const server = http.createServer((request, response) => {
  if (request.method === 'POST') {
    request.on('data', (chunk) => console.log('server got', `${chunk}`)).on('end', () => response.end('stored'));
    return;
  }
  let count = 0;
  const timer = setInterval(() => {
    console.log('server sends', ++count);
    response.write(`line ${count};`);
    if (count === 3) response.end();
  }, 60);
  response.on('close', () => {
    clearInterval(timer);
    console.log('server response closed');
  });
});
const sleep = (delay) => new Promise((resolve) => setTimeout(resolve, delay));

server.listen(0, async () => {
  const url = `http://localhost:${server.address().port}/`;
  for await (const text of (await fetch(url)).body.pipeThrough(new TextDecoderStream())) console.log('client got', text);

  for await (const chunk of (await fetch(url)).body) {
    console.log('client cancels after', chunk.length);
    break;
  }
  await sleep(100);

  const controller = new AbortController();
  const reader = (await fetch(url, { signal: controller.signal })).body.getReader();
  await reader.read();
  controller.abort();
  await reader.read().catch((error) => console.log(error.name));
  await sleep(100);

  const body = ReadableStream.from((async function* () {
    for (const text of ['a', 'b']) {
      console.log('client sends', text);
      yield Buffer.from(text);
      await sleep(60);
    }
  })());
  console.log(await (await fetch(url, { method: 'POST', body, duplex: 'half' })).text());
  server.close();
  server.closeAllConnections();
});
