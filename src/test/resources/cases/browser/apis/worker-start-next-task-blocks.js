const worker = new Worker(URL.createObjectURL(new Blob(['postMessage(Date.now());'])));
let end;
setTimeout(() => { end = Date.now() + 400; while (Date.now() < end) {} });
worker.onmessage = (event) => console.log('after the timer', event.data >= end);
