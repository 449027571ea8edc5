onerror = (message) => { console.log(message); return true; };
class Custom extends Error { name = 'Custom'; code = 1; }
for (const thrown of [{ a: 1 }, null, 'text', Symbol('s'), new Custom('m'), new DOMException('m', 'AbortError')]) {
  setTimeout(() => { throw thrown; });
}
