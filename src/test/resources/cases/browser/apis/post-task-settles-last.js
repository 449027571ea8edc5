const chain = (name) => Promise.resolve().then(() => console.log(name, 1)).then(() => console.log(name, 2));
scheduler.postTask(() => { chain('returns'); return 'value'; }).then(console.log);
scheduler.postTask(() => { chain('throws'); throw 'reason'; }).catch(console.log);
const controller = new AbortController();
scheduler.postTask(() => queueMicrotask(() => controller.abort('too late')), { signal: controller.signal }).catch(console.log);
