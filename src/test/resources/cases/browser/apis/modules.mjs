// loopscope: file lib/a.js "import { b } from './b.js'; console.log('a', import.meta.url); export const a = b + 1;"
// loopscope: file lib/b.js "console.log('b'); export const b = 1;"
// loopscope: file late.js "console.log('late'); export default 'value';"
import { a } from './lib/a.js';
console.log('main', a);
import('lodash').catch((e) => console.log(e.message));
console.log((await import('./late.js')).default);
setTimeout(console.log, 0, 'timer');
console.log((await import('/late.js')).default);
await import('./nowhere.js').catch((e) => console.log(e.message));
console.log((await import('data:text/javascript,export default 7')).default);
