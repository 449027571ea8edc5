const { AsyncLocalStorage } = require('node:async_hooks');
const { PassThrough, finished } = require('node:stream');

const storage = new AsyncLocalStorage();
for (const eventName of ['unhandledRejection', 'uncaughtException']) {
  process.on(eventName, (error) => console.log(eventName, error.message, storage.getStore()));
}
const { reject } = storage.run('creator', () => Promise.withResolvers());
storage.run('rejecter', () => reject(new Error('deferred')));
storage.run('async function', async () => {
  await null;
  throw new Error('after await');
});
storage.run('immediate', () => setImmediate(() => { throw new Error('in callback'); }));
const stream = new PassThrough();
storage.run('observer', () => finished(stream, () => console.log('finished', storage.getStore())));
storage.run('destroyer', () => stream.destroy());
