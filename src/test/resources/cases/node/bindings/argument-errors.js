const operations = [
  () => new URLSearchParams().get(),
  () => new URLSearchParams().append('a'),
  () => new URLSearchParams().forEach(1),
  () => new URLSearchParams(null),
  () => new Event(),
  () => new EventTarget().addEventListener('type'),
  () => new EventTarget().addEventListener('type', () => {}, { signal: null }),
  () => queueMicrotask(),
  () => queueMicrotask(1),
  () => atob(),
  () => new Crypto(),
  () => crypto instanceof Crypto,
  () => [Event.AT_TARGET, DOMException.ABORT_ERR, new DOMException().DOMSTRING_SIZE_ERR],
];
for (const operation of operations) {
  try {
    console.log(String(operation()));
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}
