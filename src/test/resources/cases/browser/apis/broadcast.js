const [a, b, c, other] = ['news', 'news', 'news', 'other'].map((name) => new BroadcastChannel(name));
for (const [name, channel] of Object.entries({ a, b, c, other })) channel.onmessage = (e) => console.log(name, e.data, e.origin);
a.postMessage('hello');
a.close();
try { a.postMessage(1); } catch (e) { console.log(e.message); }
