const url = new URL('http://localhost/?a=1&b=2&c=3');
url.searchParams.forEach((value, name, parameters) => {
  console.log(name, value);
  if (name === 'a') parameters.append('d', '4');
  if (name === 'b') parameters.delete('c');
});
const keys = url.searchParams.keys();
console.log(String(keys), keys.next().value);
url.search = 'x=1&y=2';
console.log([...keys].join(), keys.next().done);
url.searchParams.append('z', '3');
console.log(keys.map((key) => key.toUpperCase()).toArray().join());
