const crypto = require('node:crypto');

const heartbeat = setInterval(() => console.log('heartbeat'), 40);

function hashPassword(password, callback) {
  crypto.pbkdf2(password, 'salt', 600000, 32, 'sha256', callback);
}

setTimeout(() => {
  hashPassword('secret', (error, key) => {
    console.log('hashed', key.length);
    setTimeout(() => clearInterval(heartbeat), 10);
  });
}, 10);
