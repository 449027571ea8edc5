const a = new AbortController(), any = AbortSignal.any([a.signal, AbortSignal.timeout(5000)]);
a.signal.onabort = (e) => console.log('a', e.isTrusted, any.aborted, a.signal.reason.name, a.signal.reason.message);
any.addEventListener('abort', () => console.log('any', any.reason === a.signal.reason));
a.abort(); a.abort('again');
try { AbortSignal.abort('why').throwIfAborted(); } catch (e) { console.log(e); }
const late = AbortSignal.timeout(10);
late.onabort = () => console.log(late.reason.name, late.reason.message);
setTimeout(() => console.log('end'), 60);
class Clock extends EventTarget { tick() { return this.dispatchEvent(new CustomEvent('tick', { detail: 1, cancelable: true })); } }
const clock = new Clock();
clock.addEventListener('tick', (e) => { console.log('first', e.detail, e.target === clock, e.eventPhase); e.preventDefault(); });
clock.addEventListener('tick', () => console.log('capturing'), true);
console.log(clock.tick());
