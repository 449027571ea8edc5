let microtaskCount = 0;
const countMicrotask = () => ++microtaskCount < 10 && queueMicrotask(countMicrotask);
queueMicrotask(countMicrotask);

const blob = new Blob(['ab', 'cd', 'ef']);
const blobs = {
  empty: new Blob([]),
  onePart: new Blob(['a']),
  threeParts: blob,
  nested: new Blob([new Blob(['a', 'b']), 'c']),
  emptySlice: blob.slice(1, 1),
  firstPart: blob.slice(0, 2),
  secondPart: blob.slice(2, 4),
  acrossParts: blob.slice(1, 5),
};
for (const [name, source] of Object.entries(blobs)) {
  for (const method of ['arrayBuffer', 'text']) {
    source[method]().then(() => console.log(name, method, microtaskCount));
  }
}
