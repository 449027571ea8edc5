const fs = require('fs');
setTimeout(() => console.log('Timer 1'), 0);
fs.readFile(__filename, () => {
  console.log('I/O');
  setTimeout(() => console.log('Timer 2'), 0);
  setTimeout(() => console.log('Timer 3'), 300);
  setImmediate(() => console.log('Immediate 2'));
  process.nextTick(() => console.log('nextTick'));
  require('crypto').pbkdf2('password', 'salt', 100000, 32, 'sha512', () => console.log('encrypted'));
});
setImmediate(() => console.log('Immediate 1'));
console.log('top level');
