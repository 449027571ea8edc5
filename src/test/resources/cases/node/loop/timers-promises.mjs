import { setTimeout, setInterval, scheduler } from 'node:timers/promises';
let n = 0;
for await (const value of setInterval(20, 'tick')) { console.log(value, ++n); if (n === 3) break; }
await scheduler.wait(5); await scheduler.yield();
try { await setTimeout(1000, 'x', { signal: AbortSignal.timeout(10) }); } catch (e) { console.log(e.name, e.code, e.message, e.cause.name); }
await setTimeout('5').catch((e) => console.log(e.message));
setTimeout(1000, 'never', { ref: false }).then(console.log);
console.log(await Promise.race([setTimeout(60, 'slow'), setTimeout(10, 'quick')]));
