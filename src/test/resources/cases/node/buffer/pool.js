const first = Buffer.from('hello');
const second = Buffer.from([1, 2, 3]);
console.log(first.buffer.byteLength, first.buffer === second.buffer, second.byteOffset - first.byteOffset);
console.log(new Uint8Array(first.buffer).length, new Uint8Array(second.buffer, second.byteOffset, second.length));
for (const buffer of [Buffer.alloc(4), Buffer.allocUnsafe(4), Buffer.allocUnsafeSlow(4), Buffer.concat([first]), Buffer.from('x'.repeat(4096)), Buffer.from('')]) {
  console.log(buffer.buffer.byteLength);
}
try { structuredClone(first, { transfer: [first.buffer] }); } catch (error) { console.log(error.name, error.message); }
console.log(first, structuredClone(second), first.subarray(1, 3).toString());
