// Seeded random values, at sizes near the limits where the layout changes.
const { inspect } = require('util');
let seed = 1;
const below = (n) => (seed = (seed * 48271) % 2147483647) % n;
const pick = (...makers) => makers[below(makers.length)]();
const many = (most, make) => Array.from({ length: below(most) }, make);
const word = () => many(14, () => "abcde한_ '\n"[below(below(4) ? 5 : 10)]).join('');
class Point {}
const primitive = () => pick(() => below(10), () => below(100000) / 8, word, () => null, () => undefined, () => BigInt(below(99)), () => Symbol(word()));
function value(depth) {
  const inner = () => (depth === 0 ? primitive() : value(depth - 1));
  const fields = () => Object.fromEntries(many(5, () => [word(), inner()]));
  return pick(
    primitive, primitive, fields, fields,
    () => many(5, inner),
    () => many(below(3) ? 12 : 40, below(2) ? () => below(1000) : primitive),
    () => new Map(many(3, () => [primitive(), inner()])),
    () => new Set(many(9, primitive)),
    () => Object.assign(pick(() => new Point(), () => Object.create(null), () => function named() {}, () => [1], () => new Date(0)), fields()),
    () => Promise.resolve(inner()),
    () => new Int16Array(many(20, () => below(500))),
  );
}
for (let round = 0; round < 150; round++) {
  const options = pick(() => ({}), () => ({}), () => ({ depth: null }), () => ({ breakLength: 20 + below(100), compact: below(5) }), () => ({ compact: false, sorted: true }), () => ({ compact: true }), () => ({ maxArrayLength: below(9), maxStringLength: 5 }));
  console.log(inspect(value(3), options));
}
