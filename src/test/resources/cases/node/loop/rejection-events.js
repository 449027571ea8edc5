process.on('unhandledRejection', (reason, promise) => console.log('unhandled', reason, promise === p));
process.on('rejectionHandled', (promise) => console.log('handled', promise === p));
const p = Promise.reject('late');
const q = Promise.reject('in time');
process.nextTick(() => q.catch((r) => console.log(r)));
setTimeout(() => { p.catch((r) => console.log('caught', r)); }, 10);
