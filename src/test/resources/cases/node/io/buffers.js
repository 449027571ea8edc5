const buffer = Buffer.from('héllo 한글');
console.log(buffer, buffer.length, buffer instanceof Uint8Array, Buffer.isBuffer(buffer));
for (const encoding of ['hex', 'base64', 'base64url', 'latin1', 'utf16le']) {
  console.log(JSON.stringify(buffer.toString(encoding)), Buffer.from(buffer.toString(encoding), encoding).length);
}
console.log(JSON.stringify(Buffer.from([1, 2, 300])), Buffer.alloc(60, 'ab'), { inside: Buffer.alloc(0) });
console.log(Buffer.concat([buffer.subarray(0, 1), buffer.slice(3, 6)]).toString(), `${buffer}`, buffer.toString('utf8', 1, 3));
console.log(Buffer.byteLength('한'), buffer.readUInt16BE(0), buffer.indexOf('llo'), buffer.equals(Buffer.from(buffer)));
console.log(require('buffer').Buffer === Buffer, Buffer.from('aGk', 'base64'), Buffer.from('abz', 'hex'));
for (const bad of [() => Buffer.from(5), () => Buffer.from(), () => Buffer.from('a', 'x'), () => buffer.toString('x')]) {
  try { bad(); } catch (error) { console.log(error.name, error.code, error.message); }
}
const decoder = new (require('string_decoder').StringDecoder)('utf8');
console.log([decoder.write(buffer.subarray(0, 2)), decoder.write(buffer.subarray(2)), decoder.end()]);
