const crypto = require('node:crypto');

const heartbeat = setInterval(() => console.log('heartbeat'), 40);

function hashPassword(password, callback) {
  callback(null, crypto.pbkdf2Sync(password, 'salt', 600000, 32, 'sha256')); // BUG
}

setTimeout(() => {
  hashPassword('secret', (error, key) => {
    console.log('hashed', key.length);
    setTimeout(() => clearInterval(heartbeat), 10);
  });
}, 10);
