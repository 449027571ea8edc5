const box = document.body.appendChild(document.createElement('div'));
box.textContent = 'box';
setTimeout(() => {
  const animation = box.animate({ width: ['10px', '90px'] }, 200);
  console.log(animation.playState, animation.pending, animation.currentTime, animation.startTime);
  animation.ready.then((value) => console.log('ready', value === animation, animation.pending, typeof animation.startTime));
  Promise.resolve().then(() => console.log('microtask'));
  requestAnimationFrame(() => {
    console.log('first frame', animation.pending);
    requestAnimationFrame(() => console.log('second frame', animation.pending));
  });
}, 100);
