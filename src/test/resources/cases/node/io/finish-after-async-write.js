const { Writable } = require('stream');
let ticks = 0;
(function tick() { if (++ticks < 10) process.nextTick(tick); })();
const writable = new Writable({ highWaterMark: 2, write: (chunk, encoding, done) => process.nextTick(done) });
console.log(writable.write('a'), writable.write('b', (error) => console.log(ticks, error)));
writable.end('c', (error) => console.log(ticks, 'ended', error));
const quick = new Writable({ highWaterMark: 2, write: (chunk, encoding, done) => done() });
console.log(quick.on('drain', () => console.log('drain')).write('long'));
