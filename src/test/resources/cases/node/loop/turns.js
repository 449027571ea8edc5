// How many turns of the microtask queue Node's own promises take.
const { once, on, EventEmitter } = require('events');
const timers = require('timers/promises');
let turns;
const count = () => { turns = 0; (function spin() { if (++turns < 30) Promise.resolve().then(spin); })(); };
const report = async (name, promise) => { const r = await promise.catch((e) => e.code); console.log(name, turns, r); await timers.setImmediate(); };
(async () => {
  await timers.setImmediate();
  const e = new EventEmitter();
  let p = once(e, 'x'); count(); e.emit('x', 1); await report('once', p);
  p = once(e, 'x'); await timers.setImmediate(); count(); e.emit('x', 2); await report('once later', p);
  const events = on(e, 'x');
  p = events.next(); count(); e.emit('x', 3); await report('on', p);
  count(); await report('on return', events.return());
  let ac = new AbortController();
  p = timers.setTimeout(1000, 0, { signal: ac.signal }); count(); ac.abort(); await report('abort', p);
  const ticks = timers.setInterval(5, 'v');
  await ticks.next(); count(); await report('interval return', ticks.return());
  ac = new AbortController();
  p = timers.setInterval(1000, 'v', { signal: ac.signal }).next(); count(); ac.abort(); await report('interval abort', p);
  count(); await report('import', import('node:timers').then(() => 0));
})();
