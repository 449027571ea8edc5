const show = (url) => console.log([url.href, url.origin, url.protocol, url.username, url.password, url.host, url.hostname, url.port, url.pathname, url.search, url.hash].join(' | '));
const base = 'https://user:pw@example.com:8080/a/b/c?q=1#top';
for (const text of [
  'HTTP://EXAMPLE.com:80', 'https://example.com:443/a/./b/../c/%2e%2E/d', 'http://a b/', 'http://a:99999', 'http://', 'http:example.com', 'https:d', 'http:\\\\a\\b',
  'https://한국.kr/길?말=값#끝', 'http://0x7f.1/', 'http://1.2.3.256', 'http://[::1]:3000/', 'file:///tmp/a b.txt', 'file://localhost/a', 'mailto:ada@example.com?subject=a b',
  'data:text/plain,a b', 'blob:https://example.com/1', 'redis://:pw@cache:6379', 'node:fs', "ws://a/?'x'", 'http://a@b@c/', ' http://a/\tb ',
  '', '.', '..', '../../..', 'd', './d/', '/d', '//other.org/d', '?', '?x=1', '#', '#end', 'd?x#y',
]) {
  try { show(new URL(text, base)); } catch (error) { console.log(text, error.name, error.message, error.code); }
}
try { new URL('/relative'); } catch (error) { console.log(error.message); }
console.log(URL.canParse('nope'), URL.canParse('a', base), URL.parse('nope'), JSON.stringify({ url: new URL(base) }), `${new URL(base)}`);
const url = new URL(base);
for (const [key, value] of Object.entries({ protocol: 'http', username: 'a b', password: '', host: 'b.org:81', hostname: 'c.org', port: '80', pathname: 'x y/../z', search: 'a=1&b=2', hash: 'h', href: 'https://d.org/?k=v' })) {
  url[key] = value;
  console.log(url.href, url.searchParams.size);
}
url.searchParams.append('note', 'a b&c/é');
url.searchParams.set('k', 2);
console.log(url.href, url.searchParams === url.searchParams);
const params = new URLSearchParams('?b=2&a=1&b=3&flag&x=%zz+%41&&=v');
console.log(params.get('b'), params.get('none'), params.getAll('b').join(), params.has('flag'), params.has('b', '4'), params.size, params.get('x'));
params.sort();
params.delete('b', '2');
params.forEach((value, key) => console.log(key, value));
console.log(`${params}`, [...params.keys()].join(), [...params.values()].join(), JSON.stringify([...params]), JSON.stringify(Object.fromEntries(params.entries())));
console.log(`${new URLSearchParams({ a: 1, b: [1, 2] })}`, `${new URLSearchParams([['a', '~*']])}`, `${new URLSearchParams(params)}`, `${new URLSearchParams(new Map([[1, 2]]))}`, `${new URLSearchParams()}`);
