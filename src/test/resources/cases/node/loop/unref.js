let n = 0;
setInterval(() => console.log('interval', ++n), 100).unref();
setTimeout(() => { console.log('last'); setImmediate(() => console.log('never')).unref(); }, 250);
setImmediate(() => console.log('runs, since the loop turns')).unref();
process.on('exit', (code) => console.log('exit', code));
