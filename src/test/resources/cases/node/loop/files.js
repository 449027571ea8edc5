// loopscope: file lib.cjs "console.log('lib', module.id === __filename); exports.n = 1;"
// loopscope: file first.mjs "console.log('first'); export const a = 1;"
// loopscope: file data.json "{\"k\": [1]}"
console.log(require('./lib.cjs'), require('./lib.cjs') === require('./lib.cjs'), require('./data'));
import('./first.mjs').then((m) => console.log(m.a));
process.nextTick(() => console.log('tick'));
setImmediate(() => console.log('immediate'));
console.log('end');
