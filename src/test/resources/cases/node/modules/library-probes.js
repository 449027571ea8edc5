const { builtinModules } = require('module');
const skippedNames = /^_|^(domain|repl|sys|trace_events|wasi|punycode|sqlite|test|sea)|^node:/;
console.log(builtinModules.filter((name) => !skippedNames.test(name)).every((name) => require(name)));
console.log(typeof require('child_process').spawn, typeof require('tls').TLSSocket, require('tty').isatty(99));
console.log(process.binding('buffer').kStringMaxLength, process.binding('util').isDate(new Date()));
console.log(navigator.userAgent, navigator.hardwareConcurrency > 0);
console.log(console.createTask('name').run(() => 'result'));
