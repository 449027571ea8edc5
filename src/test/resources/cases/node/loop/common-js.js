console.log(this === module.exports, exports === module.exports, require.main === module, arguments.length);
console.log(__filename.endsWith('/common-js.js'), __dirname === process.cwd(), module.loaded, module.id);
var local = 1;
console.log(global.local, global === globalThis, typeof window, typeof self, String(process), String(global));
console.log(require('node:timers').setTimeout === setTimeout, require('process') === process);
console.log(process instanceof require('events'), typeof fetch, process.argv.length);
process.env.PORT = 80;
console.log(typeof process.env.PORT, process.env.NOPE);
try { require('./nope'); } catch (e) { console.log(e.code, e.message.split('\n')[0]); }
import('./none.mjs').catch((e) => console.log(e.code));
if (local) return;
console.log('never');
