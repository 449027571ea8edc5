const box = document.body.appendChild(document.createElement('div'));
box.textContent = 'box';
const endless = box.animate({ opacity: [0, 1] }, { duration: 100, iterations: Infinity });
for (const action of [
  () => box.animate(),
  () => box.animate({}, -1),
  () => box.animate({}, { duration: '1s' }),
  () => box.animate({}, { iterations: -1 }),
  () => box.animate({}, { delay: NaN }),
  () => box.animate({}, { fill: 'all' }),
  () => box.animate({}, { easing: 'bounce' }),
  () => box.animate(5, 100),
  () => box.animate([{ offset: 1 }, { offset: 0 }], 100),
  () => box.animate([{ offset: 2 }], 100),
  () => endless.finish(),
]) {
  try {
    action();
    console.log('accepted');
  } catch (error) {
    console.log(error.name, error.message);
  }
}
const animation = new Animation(new KeyframeEffect(box, { opacity: [0, 1] }, 50), document.timeline);
console.log(animation.playState, animation instanceof EventTarget);
animation.onfinish = () => console.log('finish', endless.playState);
animation.play();
