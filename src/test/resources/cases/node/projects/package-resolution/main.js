const specifiers = ['dual', 'dual/features/a.js', 'dual/features/private/b.js', 'dual/fallback', 'dual/index.cjs', 'dual/escape',
  'legacy', 'legacy/lib', 'legacy/lib/entry', 'legacy/lib/none.js', '@scope/reexport', '@scope/none', 'only-module',
  'app/self', '#lib/self', '#dependency', '#none', 'not-installed', 'node:none'];
const describe = (value) => JSON.stringify(value);
(async () => {
  for (const specifier of specifiers) {
    let required;
    try {
      required = describe(require(specifier));
    } catch (error) {
      required = error.code;
    }
    console.log(specifier, required, await import(specifier).then(describe, (error) => error.code));
  }
  console.log(require('legacy/lib/data'), (await import('#path')).default === require('path'));
  console.log(require('path').relative(__dirname, require.resolve('legacy')));
})();
