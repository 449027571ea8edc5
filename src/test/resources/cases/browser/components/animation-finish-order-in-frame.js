const box = document.body.appendChild(document.createElement('div'));
box.textContent = 'box';
let frameCount = 0;
let finishFrame = null;
const animation = box.animate({ width: ['10px', '90px'] }, 100);
const log = (label) => console.log(label, frameCount - (finishFrame ??= frameCount));
function countFrame() {
  frameCount++;
  if (finishFrame !== null) log('running frame callback');
  else requestAnimationFrame(countFrame);
}
requestAnimationFrame(countFrame);
animation.finished.then(() => {
  log('finished');
  requestAnimationFrame(() => log('frame from promise'));
});
animation.onfinish = () => {
  log('finish event');
  queueMicrotask(() => log('microtask from event'));
  requestAnimationFrame(() => log('frame from event'));
};
