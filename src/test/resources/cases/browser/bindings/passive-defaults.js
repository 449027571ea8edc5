const element = document.body.appendChild(document.createElement('div'));
const targets = { window, document, root: document.documentElement, body: document.body, element, plain: new EventTarget() };
for (const [name, target] of Object.entries(targets)) {
  const results = [['wheel'], ['touchmove', true], ['touchstart', { passive: false }], ['touchend']].map(([type, options]) => {
    const listener = (event) => event.preventDefault();
    target.addEventListener(type, listener, options);
    const result = target.dispatchEvent(new Event(type, { cancelable: true }));
    target.removeEventListener(type, listener, options);
    return result;
  });
  console.log(name, results.join());
}
