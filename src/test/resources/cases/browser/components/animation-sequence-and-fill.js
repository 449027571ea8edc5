const box = document.body.appendChild(document.createElement('div'));
box.textContent = 'box';
(async () => {
  await box.animate([{ opacity: 1 }, { opacity: 0.5 }], 50).finished;
  console.log('no fill', getComputedStyle(box).opacity);
  const animation = box.animate([{ marginLeft: '0px' }, { marginLeft: '2em' }], { duration: 50, fill: 'forwards', id: 'slide' });
  await animation.finished;
  console.log('fill', getComputedStyle(box).marginLeft, box.style.marginLeft, animation.id, box.getAnimations().length);
  animation.commitStyles();
  animation.cancel();
  console.log('committed', box.style.marginLeft, box.getAnimations().length);
  const timing = animation.effect.getComputedTiming();
  console.log(timing.endTime, timing.fill, animation.effect.getTiming().easing, animation.effect.target === box);
  const empty = box.animate(null);
  console.log('no duration', empty.playState, empty.pending);
  empty.onfinish = () => console.log('finish event');
  empty.finished.then(() => console.log('finished'));
  queueMicrotask(() => console.log('microtask'));
})();
