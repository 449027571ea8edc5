const crypto = require('crypto');
for (const name of ['md5', 'sha1', 'SHA256', 'sha512', 'sha3-256']) {
  console.log(crypto.createHash(name).update('a').update(Buffer.from('b')).digest('hex'));
}
console.log(crypto.createHmac('sha256', 'key').update('text').digest('base64'), crypto.createHash('md5').digest());
console.log(crypto.pbkdf2Sync('', 'salt', 3, 40, 'sha1').toString('hex'), crypto.scryptSync('a', 'b', 8, { N: 16 }));
console.log(crypto.randomBytes(16).length, /^[\da-f-]{14}4[\da-f-]{21}$/.test(crypto.randomUUID()), crypto.randomInt(3, 4));
console.log(crypto.timingSafeEqual(Buffer.from('a'), Buffer.from('a')), crypto.hash('sha1', 'a'));
const hash = crypto.createHash('md5');
hash.digest();
for (const bad of [() => hash.digest(), () => crypto.createHash('nope'), () => crypto.pbkdf2Sync('a', 'b', 1, 1), () => crypto.pbkdf2Sync('a', 'b', 0, 1, 'md5'), () => crypto.createHash('md5').update(1)]) {
  try { bad(); } catch (error) { console.log(error.name, error.code, error.message); }
}
crypto.scrypt('secret', 'salt', 8, (error, key) => {
  console.log(error, key.toString('hex'));
  crypto.randomBytes(4, (error, bytes) => console.log(error, bytes.length));
});
