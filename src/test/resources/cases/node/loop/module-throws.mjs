let turns = 0;
process.on('uncaughtException', (e, origin) => console.log(turns, origin, e.message));
(function spin() { if (++turns < 30) Promise.resolve().then(spin); })();
console.log(typeof require, typeof module, this, import.meta.url.startsWith('file:///'));
require('fs');
