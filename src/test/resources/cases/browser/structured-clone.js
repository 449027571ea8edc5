class User { name = 'Ada'; greet() {} get loud() { return 'ADA'; } }
const shared = { n: 1 };
const original = { shared, again: shared, list: [1, , shared], date: new Date(5), pattern: /a/gi, map: new Map([[shared, new Set([1n])]]), user: new User(), boxed: Object('s'), get computed() { return 7; }, [Symbol('s')]: 1 };
original.self = original;
const copy = structuredClone(original);
console.log(copy !== original, copy.self === copy, copy.shared === copy.again, copy.shared !== shared, 1 in copy.list, copy.list.length, copy.date.getTime(), `${copy.pattern}`);
console.log(copy.map.get(copy.shared).has(1n), copy.user instanceof User, copy.user.name, copy.user.loud, typeof copy.boxed, copy.computed, Object.getOwnPropertySymbols(copy).length);
const error = structuredClone(Object.assign(new RangeError('far', { cause: 'why' }), { code: 1 }));
console.log(error instanceof RangeError, error.message, error.cause, error.code, typeof error.stack);
for (const value of [() => 1, { run() {} }, Symbol('s'), new WeakMap(), Promise.resolve(), new Proxy({}, {}), (function* () {})()]) {
  try { structuredClone(value); } catch (failure) { console.log(failure.name, failure.code, failure instanceof DOMException, failure.message); }
}
const bytes = new Uint16Array([1, 2, 3]);
const views = structuredClone([bytes, bytes.subarray(1), new DataView(bytes.buffer, 2)]);
console.log(views[1].join(), views[0].buffer === views[1].buffer, views[2].getUint16(0, true), bytes.length);
const moved = structuredClone(bytes, { transfer: [bytes.buffer] });
console.log(moved.join(), bytes.length, bytes.buffer.detached);
for (const attempt of [() => structuredClone(bytes.buffer), () => structuredClone(1, { transfer: [moved.buffer, moved.buffer] }), () => structuredClone()]) {
  try { attempt(); } catch (failure) { console.log(failure.name); }
}
const aborted = structuredClone(new DOMException('stop', 'AbortError'));
console.log(`${aborted}`, aborted.code, aborted instanceof Error, DOMException.ABORT_ERR, new DOMException().name, Object.prototype.toString.call(aborted));
console.log(structuredClone(new File(['ab'], 'a.txt')).name, structuredClone(-0), structuredClone(undefined));
