setTimeout(() => {
  requestIdleCallback((deadline) => {
    console.log('idle', deadline.didTimeout, deadline.timeRemaining() <= 50);
    requestIdleCallback(() => console.log('next period'));
    queueMicrotask(() => console.log('microtask'));
  });
  cancelIdleCallback(requestIdleCallback(() => console.log('never')));
  requestIdleCallback((deadline) => console.log('overdue', deadline.didTimeout, deadline.timeRemaining()), { timeout: 5 });
  setTimeout(console.log, 0, 'timer');
  for (const stop = Date.now() + 20; Date.now() < stop; );
}, 200);
