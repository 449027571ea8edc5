setTimeout(() => {
  const { body } = document;
  body.addEventListener('transitionend', (event) => console.log('end', event.propertyName));
  body.style.transition = 'all 50ms';
  body.style.color = 'red';
}, 200);
