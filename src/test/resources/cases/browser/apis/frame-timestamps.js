requestAnimationFrame((first) => {
  requestAnimationFrame((second) => console.log('later frame', second > first + 10));
  requestAnimationFrame(() => cancelAnimationFrame(doomed));
  const doomed = requestAnimationFrame(() => console.log('never'));
  setTimeout(console.log, 0, 'a timer set in a frame');
  requestAnimationFrame(() => { throw new Error('lost'); });
  requestAnimationFrame(() => console.log('goes on'));
});
try { requestAnimationFrame('x'); } catch (e) { console.log(e.message); }
