import events = require('node:events');
const emitter: events.EventEmitter = new events.EventEmitter();
Promise.resolve().then(() => console.log('then', module.exports));
process.nextTick(() => console.log('tick', emitter.listenerCount('a')));
export = { value: 1 };
