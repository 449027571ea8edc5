// loopscope: file lib.cjs "console.log('lib', module.id === __filename); exports.n = 1;"
// loopscope: file first.mjs "console.log('first'); export const a = 1;"
import { a } from './first.mjs';
import lib, { n } from './lib.cjs';
import process, { nextTick, kill } from 'node:process';
import EventEmitter, { once } from 'events';
import { createRequire } from 'module';
console.log(a, n, lib, nextTick === process.nextTick, typeof kill, once === EventEmitter.once);
console.log(createRequire(import.meta.url)('./lib.cjs') === lib);
