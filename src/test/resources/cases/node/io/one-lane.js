process.env.UV_THREADPOOL_SIZE = 1;
const crypto = require('crypto');
const fs = require('fs');
fs.readFile(__filename, () => console.log('file'));
crypto.pbkdf2('a', 'b', 100000, 64, 'sha512', () => console.log('slow hash'));
crypto.pbkdf2('a', 'b', 1, 64, 'sha512', () => console.log('quick hash'));
