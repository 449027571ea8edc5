console.log(JSON.stringify(name), length, top === window, self === globalThis, opener, String(window));
var name = 42;
console.log(typeof name, window instanceof Window);
console.log(location.href, location.origin, location.pathname, `${location}`, location.search === '');
console.log(navigator.onLine, typeof navigator.userAgent, 'serviceWorker' in navigator, 'nonsense' in navigator);
console.log(typeof WebAssembly !== 'undefined', typeof AudioContext, typeof setImmediate, typeof process, window.nonsense);
console.log(onclick, 'caches' in window, event);
alert({ a: 1 });
console.log(confirm('Sure?'), prompt('Name?', 'Ada'));
try { nonsense; } catch (e) { console.log(e.message); }
