const assert = require('assert');
const long = (n) => Array.from({ length: 20 }, (_, i) => (i === 15 ? n : i));
for (const attempt of [
  () => assert(true),
  () => assert(1 > 2),
  () => assert.ok(0),
  () => assert(false, 'own message'),
  () => assert(false, new RangeError('own error')),
  () => assert.equal(1, '1'),
  () => assert.equal(1, 2),
  () => assert.notEqual(1, '1'),
  () => assert.strictEqual(1, 2),
  () => assert.strictEqual(1, 2, 'own message'),
  () => assert.strictEqual('hello world', 'hello there'),
  () => assert.strictEqual(0, -0),
  () => assert.strictEqual({ a: 1 }, { a: 1 }),
  () => assert.strictEqual([1], [2]),
  () => assert.notStrictEqual(1, 1),
  () => assert.notStrictEqual(assert.ok.name + 'longer', 'oklonger'),
  () => assert.deepEqual({ a: 1 }, { a: '1' }),
  () => assert.deepEqual({ a: 1 }, { a: 2 }),
  () => assert.notDeepEqual([1], [1]),
  () => assert.deepStrictEqual({ a: 1, b: [1, 2] }, { a: '1', b: [1, 2, 3] }),
  () => assert.deepStrictEqual(['a', 'b', 'c'], ['a', 'c', 'b']),
  () => assert.deepStrictEqual(long(1), long(2)),
  () => assert.notDeepStrictEqual({ a: 1 }, { a: 1 }),
  () => assert.strict.equal(1, '1'),
  () => require('assert/strict').deepEqual([1], ['1']),
  () => assert.fail(),
  () => assert.fail('gave up'),
  () => assert.ifError(null),
  () => assert.ifError(new Error('lost')),
  () => assert.match('abc', /x/),
  () => assert.doesNotMatch('abc', /b/),
  () => assert.throws(() => {}),
  () => assert.throws(() => {}, TypeError, 'should fail'),
  () => assert.throws(() => null.a, TypeError),
  () => assert.throws(() => null.a, RangeError),
  () => assert.throws(() => null.a, /nope/),
  () => assert.throws(() => null.a, { name: 'TypeError', message: /null/ }),
  () => assert.throws(() => null.a, { name: 'RangeError' }),
  () => assert.throws(() => null.a, () => true),
  () => assert.doesNotThrow(() => { throw new Error('oops'); }),
]) {
  try { attempt(); console.log('passes'); } catch (error) { console.log(error.name, error.code, error.operator, error.generatedMessage, error instanceof assert.AssertionError, error.message); }
}
assert.rejects(Promise.reject(new Error('a')), /a/).then(() => console.log('rejects'));
assert.rejects(async () => {}).catch((error) => console.log(error.message));
assert.doesNotReject(async () => { throw new Error('b'); }).catch((error) => console.log(error.message));
let chain = Promise.resolve();
for (let tick = 1; tick <= 5; tick++) chain = chain.then(() => console.log(tick));
