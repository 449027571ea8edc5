const EventEmitter = require('events');
class Bell extends EventEmitter {}
function Old() { EventEmitter.call(this); }
Object.setPrototypeOf(Old.prototype, EventEmitter.prototype);
const bell = new Bell();
console.log(bell, new Old().on('a', console.log).emit('a', 'old style'));
bell.on('newListener', (name) => console.log('new', String(name)));
const ring = function (...args) { console.log('ring', this === bell, args); };
bell.on('ring', ring).once('ring', ring).prependListener('ring', () => console.log('first'));
console.log(bell.listenerCount('ring'), bell.listenerCount('ring', ring), bell.emit('ring', 1, 2), bell.emit('no'), bell.eventNames());
bell.on(EventEmitter.errorMonitor, (e) => console.log('monitor', e));
try { bell.emit('error', 'text'); } catch (e) { console.log(e.code, e.message); }
try { bell.on('x'); } catch (e) { console.log(e.code, e.message); }
const careful = new EventEmitter({ captureRejections: true });
careful.on('go', async () => { throw new Error('async'); }).on('error', (e) => console.log('error', e.message));
careful.emit('go');
process.nextTick(() => console.log('tick'));
(async () => {
  const source = new EventEmitter();
  setImmediate(() => { source.emit('n', 1); source.emit('n', 2); source.emit('end'); });
  for await (const [n] of EventEmitter.on(source, 'n', { close: ['end'] })) console.log('on', n);
  setImmediate(() => source.emit('error', new Error('bad')));
  await EventEmitter.once(source, 'n').catch((e) => console.log(e.message, source.eventNames()));
  await EventEmitter.once(source, 'n', { signal: AbortSignal.abort() }).catch((e) => console.log(e.name));
  source.emit('error', new Error('crash'));
})();
