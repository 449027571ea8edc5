import { readFileSync } from 'node:fs';
import { loadText } from './lib/loader.js';
import legacy, { version } from './legacy/index.js';
import './lib/no-module-syntax.js';
import { label } from './lib/with%20space.js';

console.log(legacy, version, label, readFileSync('lib/data.txt', 'utf8').length);
console.log(await loadText());
for (const specifier of ['./lib', './lib/loader']) {
  await import(specifier).catch((error) => console.log(error.code));
}
