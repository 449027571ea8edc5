import { greet } from './lib/greet.js';

console.log(greet('Ada'), import.meta.url);
console.log((await import('./lib/greet.js')).greet === greet);
await import('./lib/missing.js').catch((error) => console.log(error.message));
