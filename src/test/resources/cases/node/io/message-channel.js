const { MessageChannel, receiveMessageOnPort } = require('worker_threads');
const { port1, port2 } = new MessageChannel();
port1.postMessage('early');
console.log(receiveMessageOnPort(port2), receiveMessageOnPort(port2), MessageChannel === globalThis.MessageChannel);
port2.on('message', (message) => {
  console.log(message);
  Promise.resolve().then(() => console.log('promise'));
  if (message === 'a') port1.postMessage('c');
  if (message === 'c') port1.close();
});
port2.onmessage = (event) => console.log('event', event.data);
port1.on('close', () => console.log('port1 close'));
port2.on('close', () => console.log('port2 close'));
port1.postMessage('a');
port1.postMessage('b');
setImmediate(() => console.log('immediate'));
try { port1.postMessage(() => {}); } catch (error) { console.log(error.name); }
