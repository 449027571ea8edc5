// loopscope: file a.js "import './b.js'; console.log('a'); export const a = 1;"
// loopscope: file b.js "import './a.js'; export * from './c.js'; console.log('b');"
// loopscope: file c.js "await null; console.log('c'); export const c = 3;"
import { a } from './a.js';
import { c } from './b.js';
console.log(a, c, (await import('./a.js')).a);
