const dns = require('dns');
dns.lookup('localhost', { family: 4 }, async (...found) => {
  console.log(found);
  console.log(await dns.promises.lookup('localhost', 4));
});
dns.lookup('127.0.0.1', { all: true }, (...found) => console.log(found));
Promise.resolve().then(() => console.log('promise'));
