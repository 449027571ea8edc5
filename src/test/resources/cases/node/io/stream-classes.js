const { Readable, Writable, Duplex, Transform } = require('stream');
const util = require('util');
class Counter extends Readable {
  #n = 0;
  _read() { this.push(++this.#n > 3 ? null : String(this.#n)); }
}
function Old() { Writable.call(this); }
util.inherits(Old, Writable);
Old.prototype._write = function (chunk, encoding, done) { console.log('old', chunk.toString()); done(); };
new Counter().pipe(new Old()).on('finish', () => {
  const w = new Writable({ write(c, e, d) { d(); } });
  w.on('error', (e) => console.log(e.code, e.message));
  w.write('a', (...args) => console.log(args));
  w.end((error) => console.log(error?.code));
  w.write('b');
  try { new Writable().write('x'); } catch (e) { console.log(e.code, e.message); }
  try { w.write(5); } catch (e) { console.log(e.code); }
  console.log(w instanceof require('events'), new Duplex() instanceof Writable);
});
