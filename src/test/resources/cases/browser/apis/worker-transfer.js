const code = () => {
  onmessage = ({ data }) => {
    new Uint8Array(data)[0] = 55;
    queueMicrotask(() => postMessage(data, [data]));
  };
};
const worker = new Worker(URL.createObjectURL(new Blob([`(${code})()`], { type: 'text/javascript' })), { type: 'module' });
const buffer = new ArrayBuffer(4);
worker.postMessage(buffer, [buffer]);
console.log(buffer.byteLength);
worker.addEventListener('message', (e) => console.log(new Uint8Array(e.data)[0], e.target === worker));
