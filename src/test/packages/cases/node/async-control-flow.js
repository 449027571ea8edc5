const async = require('async');
const task = (name, ms) => (callback) => setTimeout(() => { console.log(name); callback(null, name); }, ms);
async.waterfall([
  (next) => async.parallel([task('slow', 60), task('fast', 10)], next),
  (results, next) => async.series({ a: task('a', 30), b: task('b', 10) }, (error, more) => next(error, results, more)),
], async (error, results, more) => {
  console.log(error, results, more);
  console.log(await async.mapLimit([1, 2, 3], 2, async (n) => n * n));
  const queue = async.queue((item, done) => { console.log('work', item); setTimeout(done, 10); }, 2);
  queue.push([1, 2, 3]);
  console.log('pushed');
  await queue.drain();
  async.retry({ times: 2, interval: 10 }, (callback) => callback(new Error('nope')), (failure) => console.log(failure.message));
  async.nextTick(() => console.log('nextTick'));
  async.setImmediate(() => console.log('setImmediate'));
});
