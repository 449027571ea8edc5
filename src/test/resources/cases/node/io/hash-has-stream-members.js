const hash = require('node:crypto').createHash('sha256');

console.log(typeof hash.destroy, typeof hash.unshift, typeof hash.writable);
hash.on('close', () => console.log('close', hash.destroyed)).destroy();
