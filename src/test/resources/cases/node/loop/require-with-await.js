let turns = 0;
process.on('uncaughtException', (e, origin) => console.log(turns, origin, e.code, e.message));
(function spin() { if (++turns < 30) Promise.resolve().then(spin); })();
await null;
require('fs');
