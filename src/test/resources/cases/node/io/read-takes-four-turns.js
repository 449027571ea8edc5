const fs = require('fs');
fs.readFile(__filename, () => console.log('read'));
setImmediate(() => {
  console.log('turn 1');
  setImmediate(() => {
    console.log('turn 2');
    setImmediate(() => console.log('turn 3'));
  });
});
const start = Date.now();
while (Date.now() - start < 50);
