const headers = new Headers({ B: '1', a: ' 2 ' });
headers.append('b', '3');
console.log([...headers].join('|'), headers.get('B'), headers.get('c'), headers.has('A'));
try { headers.set('a b', ''); } catch (e) { console.log(e.message); }
const request = new Request('/a?b', { method: 'post', body: new URLSearchParams({ q: 1 }), mode: 'same-origin' });
console.log(request.method, request.url, request.headers.get('content-type'), request.mode, request.signal.aborted);
try { new Response('', { status: 99 }); } catch (e) { console.log(e.message); }
console.log(Response.error().type, Response.json(1, { status: 404 }).ok, new Response('a').headers.get('content-type'));
setTimeout(console.log, 0, 'timer before');
request.text().then(console.log);
Response.json({ a: 1 }).json().then((value) => console.log(value.a));
new Response().text().then((text) => console.log('no body', text.length));
setTimeout(console.log, 0, 'timer after');
Promise.resolve().then(() => console.log('microtask'));
