const util = require('util');
const attempt = (run) => { try { run(); } catch (error) { console.log(error.name, error.code, error.message); } };
const nested = { b: { c: { d: { e: 1 } } }, a: [1, 2, 3] };
for (const options of [{ depth: null }, { depth: 0 }, { compact: false }, { breakLength: 20 }, { sorted: true }, { colors: true }, { maxArrayLength: 1 }, { showHidden: true }]) console.log(util.inspect(nested, options));
console.log(util.inspect(nested, false, 0), util.inspect('a'), util.format('%s:%d', 'a', 1, 2), util.format(), util.formatWithOptions({ depth: 0 }, '%O', nested));
console.log({ money: { [util.inspect.custom](depth, options, inspect) { return `Money<${inspect({ depth }, options)}>`; } } });
util.inspect.defaultOptions.depth = 0;
console.log(nested);
util.inspect.defaultOptions.depth = 2;
const later = util.promisify(function half(n, done) { console.log('called', this?.tag); n % 2 ? done(new Error('odd')) : done(null, n / 2, 'dropped'); });
later.call({ tag: 't' }, 4).then(console.log);
later(3).catch((error) => console.log(error.message));
util.promisify(() => { throw new Error('thrown'); })().catch((error) => console.log(error.message));
const special = Object.assign(() => {}, { [util.promisify.custom]: () => 'special' });
console.log(later.name, later.length, util.promisify(special)(), util.promisify(later) === later, util.promisify.custom);
util.callbackify(async (n) => n + 1)(1, console.log);
util.callbackify(() => Promise.reject(null))((error) => console.log(error.code, error.reason, error.message));
Promise.resolve().then(() => console.log('microtask'));
attempt(() => util.promisify(5));
function Base() {}
function Derived() {}
util.inherits(Derived, Base);
console.log(new Derived() instanceof Base, Derived.super_ === Base);
for (const value of [new Date(), /a/, Promise.resolve(), new Map(), new Uint8Array(), async () => {}, new Error(), Object(1), new Proxy({}, {}), {}]) console.log(Object.keys(util.types).filter((name) => util.types[name](value)).sort().join());
const ring = () => { const a = { n: 1 }; a.a = a; return a; };
for (const [a, b] of [[{ a: [1] }, { a: [1] }], [1, '1'], [NaN, NaN], [0, -0], [[, 1], [undefined, 1]], [new Set([{}, 1]), new Set([1, {}])], [new Map([[1, 2]]), new Map([[1, 3]])], [new Date(1), new Date(2)], [ring(), ring()], [Object.create(null), {}], [new Error('a'), new Error('b')], [new Uint8Array(1), new Int8Array(1)], [Object(1), Object(2)], [/a/g, /a/g]]) console.log(util.isDeepStrictEqual(a, b));
console.log(util.stripVTControlCharacters('\x1b[31mred\x1b[39m'), util.TextEncoder === TextEncoder, require('util/types') === util.types, util.debuglog('app').enabled);
