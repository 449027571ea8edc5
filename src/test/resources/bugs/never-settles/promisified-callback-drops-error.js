const fs = require('node:fs');

function readConfig(path) {
  return new Promise(function (resolve, reject) { // BUG
    fs.readFile(path, 'utf8', function (error, text) {
      if (error) return;
      resolve(JSON.parse(text));
    });
  });
}

readConfig('/tmp/missing.json')
  .catch(() => ({ port: 80 }))
  .then((config) => console.log('port', config.port));
