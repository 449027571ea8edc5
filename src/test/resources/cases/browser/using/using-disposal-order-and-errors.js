const open = (name, error) => ({ [Symbol.dispose]() { console.log('dispose', name); if (error) throw new Error(error); } });
function run() {
  'use strict';
  using a = open('a'), b = open('b'), nothing = null;
  { using inner = open('inner'); }
  for (using item of [open('x'), open('y')]) console.log('body');
  return hoisted();
  function hoisted() { return this === undefined; }
}
console.log(run());
try { using a = open('a', 'first'); using b = open('b', 'second'); throw new Error('body'); } catch (e) {
  console.log(e.name, e.message, e instanceof SuppressedError, e instanceof Error, e.error.message, e.suppressed.error.message, e.suppressed.suppressed.message);
}
const report = (action) => { try { action(); } catch (e) { console.log(e.name, e.message); } };
report(() => { using a = 1; });
report(() => { using a = {}; });
report(() => { using a = { [Symbol.dispose]: 1 }; });
(async () => { await using a = {}; })().catch((e) => console.log(e.message));
(async () => { await using a = { [Symbol.asyncDispose]: 1 }; })().catch((e) => console.log(e.message));
function* generate() { using a = open('generator'); yield 1; }
for (const value of generate()) break;
const stack = new DisposableStack();
stack.use(open('used'));
stack.adopt(7, (value) => console.log('adopted', value));
stack.defer(() => console.log('deferred'));
{ using moved = stack.move(); console.log(stack.disposed, moved.disposed, String(moved)); }
report(() => stack.use(null));
report(() => new DisposableStack().defer(1));
report(() => new DisposableStack().use(1));
const error = SuppressedError(1, 2, 'text');
console.log(String(error), error.error, error.suppressed, Object.keys(error).length, SuppressedError.length);
const using = 'an identifier';
console.log(using);
