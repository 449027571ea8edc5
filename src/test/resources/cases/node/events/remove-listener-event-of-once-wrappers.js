const { EventEmitter } = require('node:events');

const emitter = new EventEmitter();
emitter.on('removeListener', (eventName, listener) => console.log('removed', eventName, listener.name));
emitter.once('alone', function onlyListener() {});
emitter.once('shared', function firstListener() {});
emitter.on('shared', function secondListener() {});
emitter.emit('alone');
emitter.emit('shared');
