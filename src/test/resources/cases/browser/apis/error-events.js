onerror = (message, file, line, column, error) => {
  console.log('onerror', message, typeof file, line, String(error));
  queueMicrotask(() => console.log('microtask of onerror'));
  return error !== 'loud';
};
addEventListener('error', (event) => console.log('listener', event.message, event.defaultPrevented));
setTimeout(() => { queueMicrotask(() => console.log('microtask of timer')); throw new TypeError('in timer'); });
setTimeout(() => queueMicrotask(() => { throw new Error('in microtask'); }));
setTimeout(() => { reportError(new RangeError('reported')); console.log('goes on'); });
queueMicrotask(() => console.log('microtask of script'));
throw new Error('in script');
