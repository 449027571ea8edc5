const Bluebird = require('bluebird');
process.on('unhandledRejection', (error) => console.log('unhandled', error.message));
Bluebird.config({ cancellation: true });
Bluebird.reject(new Error('x'));
const promise = new Bluebird((resolve, reject, onCancel) => {
  const timer = setTimeout(resolve, 100);
  onCancel(() => {
    clearTimeout(timer);
    console.log('cancelled');
  });
});
promise.cancel();
Bluebird.coroutine(function* () {
  console.log(yield Bluebird.any([Bluebird.delay(30, 1), Bluebird.delay(60, 2)]));
  console.log(yield Bluebird.reduce([1, 2], (a, b) => a + b, 0));
  console.log((yield Bluebird.resolve(1).reflect()).isFulfilled());
})();
(async () => {
  await Bluebird.delay(100);
  console.log('awaited');
  await Bluebird.each([1, 2], async (x) => console.log(x));
})();
