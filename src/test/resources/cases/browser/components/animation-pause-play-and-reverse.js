const box = document.body.appendChild(document.createElement('div'));
box.textContent = 'box';
const animation = box.animate({ width: ['0px', '100px'] }, { duration: 100, iterations: 2, delay: 50 });
animation.pause();
console.log(animation.playState, animation.pending, box.getAnimations().length, document.getAnimations()[0] === animation);
setTimeout(() => console.log('still', animation.playState, animation.pending, animation.currentTime), 300);
setTimeout(async () => {
  animation.play();
  console.log(animation.playState, animation.pending);
  setTimeout(() => console.log('timer at 150 ms'), 150);
  const promise = animation.finished;
  await promise;
  console.log(animation.playState, animation.currentTime, box.getAnimations().length);
  animation.playbackRate = 2;
  animation.reverse();
  console.log(animation.playState, animation.finished === promise, animation.playbackRate);
  await animation.finished;
  console.log(animation.playState, animation.currentTime, animation.playbackRate);
}, 350);
