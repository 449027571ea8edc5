setTimeout(() => {
  setTimeout(console.log, 32, 'due first, but not precise');
  for (const stop = performance.now() + 2; performance.now() < stop; );
  setTimeout(console.log, 31, 'precise');
}, 300);
