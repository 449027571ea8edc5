const { port1, port2 } = new MessageChannel();
setTimeout(console.log, 0, 'timer 1');
port1.onmessage = ({ data }) => { console.log('port', data.n); setTimeout(console.log, 0, 'after', data.n); };
const sent = { n: 1 };
port2.postMessage(sent);
sent.n = 2;
port2.postMessage(sent);
port2.postMessage({ n: 3 });
addEventListener('message', (e) => console.log('window', e.data, e.origin, e.source === window, e.ports.length));
postMessage('a', '*');
postMessage('lost', 'https://example.com');
setTimeout(console.log, 0, 'timer 2');
try { postMessage(() => {}); } catch (e) { console.log(e.name); }
setTimeout(() => {
  const lazy = new MessageChannel();
  lazy.port1.addEventListener('message', (e) => { console.log('started', e.data); lazy.port1.close(); });
  lazy.port2.postMessage(1);
  lazy.port2.postMessage(2);
  setTimeout(() => { console.log('start'); lazy.port1.start(); }, 50);
}, 200);
