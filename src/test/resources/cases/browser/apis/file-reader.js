const reader = new FileReader();
for (const type of ['loadstart', 'progress', 'load', 'abort', 'loadend']) {
  reader.addEventListener(type, (e) => console.log(type, reader.readyState, e.loaded, e.total));
}
reader.readAsText(new Blob(['hello']));
console.log(reader.readyState, reader.result);
try { reader.readAsText(new Blob([])); } catch (e) { console.log(e.message); }
Promise.resolve().then(() => console.log('microtask'));
reader.onloadend = () => {
  console.log(reader.result);
  const next = new FileReader();
  next.onabort = () => console.log('aborted', next.readyState, next.result, next.error.name);
  next.readAsText(new Blob(['x']));
  next.abort();
  next.onload = () => console.log(next.result);
  next.readAsDataURL(new Blob(['hi'], { type: 'text/plain' }));
};
