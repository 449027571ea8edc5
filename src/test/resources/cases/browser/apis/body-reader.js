(async () => {
  const response = await fetch('/a');
  const reader = response.body.getReader();
  console.log(response.body.locked, response.bodyUsed);
  await response.text().catch((e) => console.log(e.message));
  while (true) {
    const { done, value } = await reader.read();
    console.log(done, value && new TextDecoder().decode(value));
    if (done) break;
  }
  console.log(response.bodyUsed);
  for await (const chunk of (await fetch('/a')).body) console.log(chunk.length);
})();
// loopscope: fetch /a 200 after 10ms hello
