const encoder = new TextEncoder();
console.log(encoder.encoding, encoder.encode('a한😀\ud800').join(), encoder.encode().length, JSON.stringify(encoder.encodeInto('a한😀', new Uint8Array(5))));
const decoder = new TextDecoder();
const bytes = encoder.encode('\ufeff한글');
console.log(decoder.encoding, decoder.decode(bytes), decoder.decode(bytes.buffer).length, decoder.decode(new Uint8Array([0xff, 65])), decoder.decode());
console.log(decoder.decode(bytes.subarray(0, 7), { stream: true }), decoder.decode(bytes.subarray(7)));
console.log(new TextDecoder('utf-16le').decode(new Uint8Array([65, 0])), new TextDecoder('latin1').encoding, new TextDecoder('euc-kr').decode(new Uint8Array([0xc7, 0xd1])));
console.log(btoa('hello\xff'), atob(' aGVs bG8 '), atob('aGk='), btoa(''));
for (const attempt of [() => btoa('한'), () => atob('a'), () => atob('a*aa'), () => new TextDecoder('nope'), () => new TextDecoder('utf-8', { fatal: true }).decode(new Uint8Array([0xff])), () => crypto.getRandomValues(new Float32Array(1)), () => crypto.getRandomValues(new Uint8Array(65537))]) {
  try { attempt(); } catch (error) { console.log(error.name, error.message); }
}
const filled = new Uint32Array(4);
console.log(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/.test(crypto.randomUUID()), crypto.getRandomValues(filled) === filled, filled.some(Boolean));
const blob = new Blob(['a', new Uint8Array([98]), new Blob(['한']), 1], { type: 'Text/Plain' });
const file = new File([blob], 'notes.txt', { lastModified: 5 });
console.log(blob.size, blob.type, file.name, file.lastModified, file.type, file instanceof Blob, new Blob().size, URL.createObjectURL(blob).startsWith('blob:'));
(async () => {
  console.log(await blob.text(), await blob.slice(1, -1).text(), (await file.arrayBuffer()).byteLength, (await blob.bytes()).length);
})();
