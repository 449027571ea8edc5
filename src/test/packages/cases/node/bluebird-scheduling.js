const Bluebird = require('bluebird');
Bluebird.resolve().then(() => console.log('bluebird'));
Promise.resolve().then(() => console.log('native'));
process.nextTick(() => console.log('tick'));
const add = Bluebird.promisify((a, b, callback) => setTimeout(callback, 10, null, a + b));
Bluebird.delay(20)
  .then(() => Bluebird.map([30, 10, 60], (ms) => Bluebird.delay(ms, ms).tap(console.log), { concurrency: 2 }))
  .then((values) => Bluebird.props({ values, sum: add(1, 2) }))
  .then(console.log)
  .then(() => Bluebird.join(add(1, 1), 5, (a, b) => console.log(a, b)))
  .then(() => Bluebird.delay(100).timeout(10))
  .catch(Bluebird.TimeoutError, (error) => console.log(error.message))
  .then(() => Bluebird.promisifyAll(require('fs')).readFileAsync(__filename, 'utf8'))
  .then((text) => console.log(text.slice(0, 14)))
  .finally(() => console.log('done'));
