console.log(new.target, require.main === module, this === exports);
console.log(Object.keys(process.memoryUsage()), typeof process.memoryUsage.rss());
setTimeout(() => {}, 10);
setTimeout(() => {}, 10).unref();
setImmediate(() => {});
console.log(process.getActiveResourcesInfo().filter((name) => /^(Timeout|Immediate)$/.test(name)));
