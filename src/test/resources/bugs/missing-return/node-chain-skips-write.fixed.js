const fs = require('node:fs/promises');

fs.mkdir('output')
  .then(() => {
    return fs.writeFile('output/log.txt', 'ready');
  })
  .then(() => console.log('written'));
