const crypto = require('crypto');
const fs = require('fs');
fs.writeFileSync('a.txt', 'hello');
const hash = crypto.createHash('sha1').setEncoding('hex');
fs.createReadStream('a.txt').pipe(hash).on('finish', () => console.log(hash.read()));
