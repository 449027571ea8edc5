onunhandledrejection = (event) => {
  console.log(event.type, event.reason, event.promise === a);
  queueMicrotask(() => b.catch(() => console.log('b is caught in time')));
  event.preventDefault();
};
onrejectionhandled = (event) => console.log(event.type, event.reason);
const a = Promise.reject('a');
const b = Promise.reject('b');
setTimeout(() => { a.catch(() => {}); setTimeout(console.log, 0, 'timer'); }, 100);
