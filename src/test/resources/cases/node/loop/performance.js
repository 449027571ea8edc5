const { performance: p, PerformanceObserver } = require('perf_hooks');
console.log(p === performance, p.mark('a', { startTime: 5, detail: 1 }).detail);
new PerformanceObserver((list, observer) => {
  console.log(list.getEntries().map((e) => e.entryType + ' ' + e.name).sort());
  observer.disconnect();
}).observe({ entryTypes: ['measure', 'function'] });
p.mark('b', { startTime: 8 });
console.log(JSON.stringify(p.measure('ab', 'a', 'b')), p.measure('c', { start: 6, duration: 4 }).duration);
p.timerify(function work() {})();
try { p.measure('x', 'nope'); } catch (e) { console.log(e.name, e.message); }
p.clearMarks('a');
console.log(p.getEntriesByType('mark').length, p.getEntriesByName('ab').length);
const start = process.hrtime(), big = process.hrtime.bigint();
setImmediate(() => console.log('immediate'));
setTimeout(() => console.log(process.hrtime(start)[0], process.hrtime.bigint() - big > 40_000_000n, process.uptime() > 0.04), 50);
