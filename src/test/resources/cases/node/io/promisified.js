const { promisify } = require('util');
const fs = require('fs');
(async () => {
  console.log((await promisify(require('crypto').pbkdf2)('a', 'b', 2, 4, 'sha256')).toString('hex'));
  console.log(await promisify(require('dns').lookup)('127.0.0.1'), await promisify(fs.exists)(__filename));
  const fd = await promisify(fs.open)(__filename, 'r');
  console.log({ ...(await promisify(fs.read)(fd, Buffer.alloc(2), 0, 2, 0)) });
  console.log(`${await promisify(require('zlib').inflate)(await promisify(require('zlib').deflate)(''))}!`);
  await fs.promises.writeFile('parts.txt', ['a', 'b']);
  console.log(fs.readFileSync('parts.txt', 'utf8'));
  fs.mkdirSync('d');
  await fs.promises.rm('d').catch((e) => console.log(e.code));
})();
