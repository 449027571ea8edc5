async function countMicrotasks(label, body) {
  let isRead = false;
  let count = 0;
  new Response(body).text().then(() => { isRead = true; });
  while (!isRead && count < 200) { await null; count++; }
  console.log(label, count);
}
(async () => {
  const form = new FormData();
  await countMicrotasks('empty', form);
  form.append('a', 'b');
  form.append('a', 'c');
  form.append('d', 'e');
  console.log(form);
  await countMicrotasks('text', form);
  form.append('f', new Blob(['x']));
  await countMicrotasks('file', form);
})();
