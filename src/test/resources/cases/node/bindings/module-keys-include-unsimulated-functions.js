const fs = require('node:fs');
console.log(['readFile', 'symlink', 'watch', 'lchown'].map((name) => Object.keys(fs).includes(name)));
const copy = { ...fs };
console.log(typeof copy.watchFile, typeof copy.readFileSync);
