let ticks = 0;
const id = setInterval(() => {
  console.log('tick', ++ticks);
  setTimeout(console.log, 0, 'set in tick', ticks);
  if (ticks === 3) clearInterval(id);
}, 0);
setTimeout(console.log, 0, 'zero');
