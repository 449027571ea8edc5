let rounds = 0;
process.exitCode = 2;
process.on('beforeExit', (code) => {
  console.log('beforeExit', code);
  process.nextTick(() => console.log('tick'));
  if (++rounds < 3) setTimeout(() => console.log('again'), 5);
});
process.on('exit', (code) => {
  console.log('exit', code, process.exitCode);
  process.nextTick(() => console.log('never'));
  Promise.resolve().then(() => console.log('microtask'));
});
