const operations = {
  nested: () => /^(a+)+$/.test('a'.repeat(22) + '!'),
  overlapping: () => /^(?:a|A)*$/i.exec('a'.repeat(22) + '!'),
  words: () => ('word'.repeat(6) + '!').match(/^(\w+\s?)*$/),
  lateMatch: () => /^(?:(a+)+b|a+!)/.test('a'.repeat(22) + '!'),
  lookahead: () => /^(?=(\d{1,9})+x)/.test('1'.repeat(23)),
  quadratic: () => (' '.repeat(10000) + '!').replace(/\s+$/, '').length,
  matching: () => /^(a+)+$/.test('a'.repeat(40)),
  unambiguous: () => /^(a+b)+$/.test('ab'.repeat(40) + '!'),
  emptyIteration: () => /^(b*)*a/.test('a'.repeat(40)),
};
for (const [name, operation] of Object.entries(operations)) {
  const startMs = performance.now();
  const result = operation();
  console.log(name, result, performance.now() - startMs > 20);
}
