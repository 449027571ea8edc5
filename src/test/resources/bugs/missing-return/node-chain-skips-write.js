const fs = require('node:fs/promises');

fs.mkdir('output')
  .then(() => {
    fs.writeFile('output/log.txt', 'ready'); // BUG
  })
  .then(() => console.log('written'));
