const box = document.body.appendChild(document.createElement('div'));
box.textContent = 'box';
for (const [name, duration] of [['a', 100], ['b', 100], ['c', 250]]) {
  const animation = box.animate({ width: ['10px', '90px'] }, duration);
  animation.finished.then(() => {
    console.log('promise', name);
    setTimeout(() => console.log('timer from promise', name));
  });
  animation.addEventListener('finish', (event) => {
    console.log('event', name, event.currentTime, event.target === animation);
    requestAnimationFrame(() => console.log('frame from event', name));
  });
}
