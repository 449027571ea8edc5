const b = Buffer.alloc(8);
console.log(b.write('한글!'), b, b.writeInt16LE(-2, 6), b.readInt16LE(6), b.toJSON().data.length);
console.log(Buffer.compare(Buffer.from('a'), Buffer.from('b')), [...Buffer.from('ab').entries()], Buffer.from('ab').includes('b'));
console.log(Buffer.from(new Uint16Array([1, 256]).buffer), Buffer.from('abc').map((x) => x + 1), Buffer.from('abc').fill('z', 1));
console.log(new TextDecoder().decode(Buffer.from('hé')), Buffer.from('ab') + '', { b: [Buffer.from('a')] }, structuredClone(Buffer.from('a')));
try { b.readUInt32BE(6); } catch (error) { console.log(error.name); }
try { Buffer.alloc(-1); } catch (error) { console.log(error.name); }
