const { Worker } = require('worker_threads');
new Worker('null.x', { eval: true });
process.on('exit', (code) => console.log('exit', code));
