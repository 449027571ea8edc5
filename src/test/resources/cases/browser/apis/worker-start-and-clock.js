const block = (duration) => { const end = Date.now() + duration; while (Date.now() < end) {} };
setTimeout(() => {
  const source = 'postMessage([Date.now(), performance.now(), performance.timeOrigin]);';
  const createdAt = Date.now();
  const worker = new Worker(URL.createObjectURL(new Blob([source])));
  let blockEnd;
  Promise.resolve().then(() => { block(300); blockEnd = Date.now(); });
  worker.onmessage = ({ data: [date, now, origin] }) => {
    console.log('after microtask', date >= blockEnd);
    console.log('origin is later', origin - performance.timeOrigin > 400, 'consistent', Math.abs(origin + now - date) < 50);
    console.log('counts from its own start', now < 290);
  };
}, 500);
