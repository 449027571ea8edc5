const { AsyncLocalStorage, AsyncResource } = require('async_hooks');
const als = new AsyncLocalStorage();
const log = (what) => console.log(what, als.getStore());
let release; const gate = new Promise((r) => (release = r));
for (const id of [1, 2]) als.run(id, async () => {
  log('sync');
  process.nextTick(log, 'tick');
  setTimeout(log, 30, 'timer');
  await gate;
  log('await');
  als.exit(log, 'exit');
});
const bound = als.run(3, () => AsyncResource.bind(log));
const snapshot = als.run(4, AsyncLocalStorage.snapshot);
setImmediate(() => { als.enterWith(5); release(); bound('bound'); snapshot(log, 'snapshot'); log('entered'); });
log('outside');
