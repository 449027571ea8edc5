const { parentPort, workerData } = require('worker_threads');

parentPort.postMessage(require('./math').square(workerData));
