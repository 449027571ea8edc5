const { of, from, asyncScheduler, asapScheduler, queueScheduler, observeOn } = require('rxjs');
console.log('start');
of('async').pipe(observeOn(asyncScheduler)).subscribe(console.log);
of('asap').pipe(observeOn(asapScheduler)).subscribe(console.log);
of('queue').pipe(observeOn(queueScheduler)).subscribe(console.log);
from(Promise.resolve('promise')).subscribe(console.log);
process.nextTick(() => console.log('tick'));
console.log('end');
