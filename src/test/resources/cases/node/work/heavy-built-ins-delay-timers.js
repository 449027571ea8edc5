const numbers = Array.from({ length: 200000 }, (_, index) => (index * 7919) % 100003);
const floats = new Float64Array(numbers);
const text = 'the quick brown fox '.repeat(200000);
const rows = Array.from({ length: 50000 }, (_, id) => ({ id, tags: ['a', 'b'] }));
const bytes = Buffer.alloc(3e7);
const operations = {
  sort: () => numbers.toSorted(),
  typedSort: () => floats.toSorted(),
  join: () => numbers.join(),
  set: () => new Set(numbers),
  split: () => text.split(' '),
  replace: () => text.replace(/o/g, '0'),
  clone: () => structuredClone(rows),
  base64: () => bytes.toString('base64'),
  concat: () => Buffer.concat([bytes, bytes]),
  small: () => JSON.parse('[1, 2]').sort(),
};
for (const [name, operation] of Object.entries(operations)) {
  const startMs = performance.now();
  operation();
  console.log(name, performance.now() - startMs > 2);
}
