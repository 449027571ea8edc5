const sleep = (delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs));

let callCount = 0;
async function fetchReport() {
  await sleep(20);
  if (++callCount < 3) throw new Error('busy');
  return 'report';
}
async function retry(operation) {
  for (let attempt = 0; attempt < 5; attempt++) {
    try {
      return await operation();
    } catch {
      await sleep(50 * 2 ** attempt);
    }
  }
}
retry(() => fetchReport()).then(console.log);
