const target = new EventTarget();
const addListener = (type, listener, options) => target.addEventListener(type, listener, options);

addListener('last', () => addListener('last', () => console.log('added by the last listener')), { once: true });
target.dispatchEvent(new Event('last'));
console.log('dispatched once');
target.dispatchEvent(new Event('last'));

const second = () => console.log('second');
addListener('removal', () => {
  target.removeEventListener('removal', second);
  addListener('removal', () => console.log('replacement'));
});
addListener('removal', second);
addListener('removal', () => console.log('third'));
target.dispatchEvent(new Event('removal'));

for (const name of ['first', 'second']) {
  addListener('state', (event) => {
    event.stopPropagation();
    console.log(name, event.eventPhase, event.currentTarget === target, event.composedPath().length);
  });
}
target.dispatchEvent(new Event('state'));

addListener('stop', (event) => {
  console.log('stopping');
  event.stopImmediatePropagation();
});
const stoppedEvent = new Event('stop');
target.dispatchEvent(stoppedEvent);
target.dispatchEvent(stoppedEvent);
