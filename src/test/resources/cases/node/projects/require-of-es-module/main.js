Promise.resolve().then(() => console.log('microtask'));
const named = require('./named.mjs');
console.log(Object.keys(named), named === require('./named.mjs'));
named.increment();
console.log(named.count);
const withDefault = require('./with-default.js');
console.log(Object.keys(withDefault), withDefault.default);
console.log(require('./replaced.mjs'));
for (const specifier of ['./imports-async.mjs', './throws.mjs']) {
  try {
    require(specifier);
  } catch (error) {
    console.log(error.code ?? error.message);
  }
}
import('./named.mjs').then((namespace) => console.log(namespace.count));
