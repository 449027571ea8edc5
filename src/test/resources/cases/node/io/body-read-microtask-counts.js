async function countMicrotasks(promise) {
  let isSettled = false;
  let count = 0;
  promise.then(() => (isSettled = true));
  for (; !isSettled && count < 50; count++) await null;
  await promise;
  return count;
}

const factories = {
  string: () => new Response('1'),
  'no body': () => new Response(),
  json: () => Response.json(1),
  request: () => new Request('http://127.0.0.1/', { method: 'POST', body: '1' }),
  clone: () => new Response('1').clone(),
  'clone of clone': () => new Response('1').clone().clone(),
};

(async () => {
  for (const [name, createMessage] of Object.entries(factories)) {
    const earlierMessage = createMessage();
    await new Promise(setImmediate);
    console.log(name, await countMicrotasks(earlierMessage.arrayBuffer()), await countMicrotasks(createMessage().text()));
  }
  console.log('data URL', await countMicrotasks(fetch('data:,1')), await countMicrotasks((await fetch('data:,1')).text()));
})();
