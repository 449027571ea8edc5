process.removeAllListeners('warning');
process.on('warning', (w) => console.log(w.name, w.code, w.message));
const e = new (require('events'))();
for (let i = 0; i < 12; i++) e.on('x', () => {});
setTimeout(() => console.log('at once'), 2 ** 31);
process.emitWarning('careful', { type: 'Mine', code: 'M1' });
console.log('end');
