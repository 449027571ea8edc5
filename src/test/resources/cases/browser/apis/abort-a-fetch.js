// loopscope: fetch /slow 200 after 600ms
const controller = new AbortController();
controller.signal.onabort = () => console.log('abort event');
fetch('/slow', { signal: controller.signal }).catch((e) => console.log('caught', e.name));
setTimeout(() => {
  Promise.resolve().then(() => console.log('microtask 1')).then(() => console.log('microtask 2'));
  controller.abort();
  console.log('aborted');
}, 50);
