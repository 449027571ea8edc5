// loopscope: file helper.js "self.double = (n) => n * 2;"
const source = `
  importScripts('http://localhost/helper.js');
  postMessage('ready ' + name + ' ' + typeof window + ' ' + typeof document);
  onmessage = ({ data, ports }) => {
    if (data === 'throw') throw new Error('boom');
    if (data === 'port') return ports[0].postMessage('through the port');
    if (data === 'close') { close(); setTimeout(postMessage, 0, 'never'); return postMessage('closing'); }
    for (const stop = Date.now() + 300; Date.now() < stop; );
    postMessage(double(data));
  };`;
const worker = new Worker(URL.createObjectURL(new Blob([source])), { name: 'w' });
const channel = new MessageChannel();
channel.port1.onmessage = (e) => { console.log(e.data); worker.postMessage('close'); };
worker.onmessage = ({ data }) => {
  console.log(data);
  if (String(data).startsWith('ready')) setTimeout(console.log, 10, 'the page is free');
};
worker.onerror = (e) => { e.preventDefault(); console.log(e.message); worker.postMessage('port', [channel.port2]); };
worker.postMessage(21);
worker.postMessage('throw');
