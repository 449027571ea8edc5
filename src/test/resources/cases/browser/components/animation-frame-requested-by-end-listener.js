const box = document.body.appendChild(document.createElement('div'));
box.textContent = 'box';
const createListener = (label) => () => {
  console.log(label);
  setTimeout(() => console.log('timer'));
  requestAnimationFrame(() => console.log('frame'));
};
setTimeout(() => {
  const animation = box.animate({ width: ['1px', '9px'] }, 5000);
  animation.onfinish = createListener('finish method');
  setTimeout(() => animation.finish(), 100);
}, 100);
setTimeout(() => {
  box.style.transition = 'opacity 50ms';
  box.style.opacity = 0;
  box.ontransitionend = createListener('transitionend');
}, 400);
