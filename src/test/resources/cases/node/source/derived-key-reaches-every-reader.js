const crypto = require('node:crypto');

const derive = () => crypto.pbkdf2Sync('a', 'b', 2, 4, 'sha1');
console.log(derive().toString('hex'));
console.log(eval("0; crypto.pbkdf2Sync('a', 'b', 2, 4, 'sha1');").toString('hex'));
console.log(crypto.scryptSync.call(null, 'a', 'b', 4, { N: 2 }).toString('hex'));
['a'].map(crypto.pbkdf2Sync.bind(null, 'a', 'b', 2, 4, 'sha1')).forEach((key) => console.log(key));
crypto.pbkdf2('a', 'b', 2, 4, 'sha1', function () {
  console.log(arguments[1]);
  crypto.pbkdf2('a', 'b', 2, 4, 'sha1', (...results) => console.log(results));
});
console.log(new.target, 'new.target');
