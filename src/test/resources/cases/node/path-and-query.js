const path = require('path');
const querystring = require('querystring');
const url = require('url');
const os = require('os');
for (const text of ['', '.', '..', '/', '//a//b/', 'a/../..', '/../a', 'a/b.tar.gz', '.profile', 'a.', './a/.b.c/', '/a']) {
  console.log(JSON.stringify([path.normalize(text), path.dirname(text), path.basename(text), path.extname(text), path.isAbsolute(text), path.resolve('/base', text), path.parse(text)]));
}
console.log(path.join(), path.join('a', '', '../b', 'c/'), path.basename('a/b.js', '.js'), path.relative('/a/b/c', '/a/d'), path.relative('/a', '/a'), path.sep, path.delimiter, path.posix === path);
console.log(path.format({ dir: '/a', name: 'b', ext: 'js' }), path.format({ root: '/', base: 'c' }), path.resolve() === process.cwd());
try { path.join('a', 1); } catch (error) { console.log(error.code, error.message); }
console.log(querystring.parse('a=1&b=x+y&a=2&c&d=%ED%95%9C'), querystring.parse('a:1;b:2', ';', ':'), querystring.stringify({ a: [1, 2], b: "x y'", c: null, d: true }), querystring.escape('a&b'), querystring.unescape('a%20b+'));
console.log(url.parse('https://user:pw@example.com:8080/a/b?x=1&y=2#top'), url.parse('/search?q=loop', true));
console.log(url.format({ protocol: 'https', hostname: 'a.org', port: 81, pathname: 'b', query: { c: 1 } }), url.format(new URL('http://a/b')), url.resolve('/a/b', 'c'), url.resolve('http://a/b/c', '../d'));
console.log(url.fileURLToPath('file:///a%20b/c.js'), url.pathToFileURL('/a b/c#.js').href, url.URL === URL);
console.log(JSON.stringify(os.EOL), os.platform(), os.type(), os.tmpdir(), os.cpus().length > 0, os.availableParallelism() > 0, os.totalmem() > os.freemem());
