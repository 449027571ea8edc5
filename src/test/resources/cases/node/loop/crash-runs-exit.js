process.on('beforeExit', () => console.log('never'));
process.on('exit', (code) => console.log('exit', code));
setTimeout(() => console.log('never'), 100);
setImmediate(() => { Promise.resolve().then(() => console.log('never')); try { null.x; } finally { console.log('finally'); } });
