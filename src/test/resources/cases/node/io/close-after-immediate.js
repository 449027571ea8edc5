const stream = require('fs').createReadStream(__filename);
stream.close();
stream.on('close', () => console.log('close'));
setImmediate(() => console.log('immediate'));
Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => console.log('tick'));
