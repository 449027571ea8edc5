const headers = new Headers({ a: '1', b: '2', c: '3' });
for (const [name] of headers) {
  console.log('visit', name);
  headers.delete(name);
}
headers.forEach((value, name) => {
  console.log(name, value);
  headers.set('d', '4');
});
console.log(String(headers.keys()));
