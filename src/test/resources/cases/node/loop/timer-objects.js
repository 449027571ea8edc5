const t = setTimeout(function (a, b) { console.log('args', a, b, this === t, t._destroyed); }, 10, 1, 2);
console.log(typeof t, t.constructor.name, t.hasRef(), t.unref() === t, t.hasRef(), t.ref().hasRef());
const byId = setTimeout(() => console.log('never'), 5);
clearTimeout(+byId);
setTimeout(() => console.log('never'), 5).close();
const i = setImmediate(() => console.log('immediate', i.hasRef()));
clearTimeout(i);
clearImmediate(setImmediate(() => console.log('never')));
clearTimeout(); clearTimeout(null); clearImmediate();
for (const bad of ['code', undefined, 5, {}]) {
  try { setTimeout(bad); } catch (e) { console.log(e.name, e.code, e.message); }
}
try { process.nextTick(); } catch (e) { console.log(e.message, Object.keys(e), e.stack.split('\n')[0]); }
try { queueMicrotask(null); } catch (e) { console.log(e.code, e.message); }
