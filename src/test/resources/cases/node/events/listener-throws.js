process.on('uncaughtException', (e) => console.log('uncaught', e.message));
const target = new EventTarget();
target.addEventListener('go', () => { throw new Error('sync'); });
target.addEventListener('go', async () => { throw new Error('async'); });
target.addEventListener('go', () => console.log('third'));
process.nextTick(() => console.log('tick'));
console.log(target.dispatchEvent(new Event('go')));
