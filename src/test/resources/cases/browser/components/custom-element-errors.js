class First extends HTMLElement {}
customElements.define('x-first', First);
for (const action of [
  () => customElements.define('nohyphen', class extends HTMLElement {}),
  () => customElements.define('X-upper', class extends HTMLElement {}),
  () => customElements.define('x-first', class extends HTMLElement {}),
  () => customElements.define('x-second', First),
  () => customElements.define('x-second', {}),
  () => customElements.define('x-second', () => {}),
  () => new HTMLElement(),
  () => new (class extends HTMLElement {})(),
  () => document.createElement('input').attachShadow({ mode: 'open' }),
  () => document.createElement('div').attachShadow({}),
  () => document.createElement('div').attachShadow({ mode: 'x' }),
  () => document.createElement('div').attachShadow({ mode: 'open' }).host.attachShadow({ mode: 'open' }),
]) {
  try {
    action();
  } catch (error) {
    console.log(error.name, error.message);
  }
}
customElements.whenDefined('bad').catch((error) => console.log(error.name, error.message));
addEventListener('error', (event) => {
  console.log('reported', event.error.name, event.error.message);
  event.preventDefault();
});
customElements.define('x-child', class extends HTMLElement { constructor() { super(); this.innerHTML = 'text'; } });
customElements.define('x-attribute', class extends HTMLElement { constructor() { super(); this.id = 'a'; } });
customElements.define('x-throws', class extends HTMLElement { connectedCallback() { throw new Error('in callback'); } });
console.log(document.createElement('x-child').constructor.name);
document.createElement('x-attribute');
document.body.append(document.createElement('x-throws'));
class Fancy extends HTMLButtonElement { connectedCallback() { console.log('built-in connected', this.localName); } }
customElements.define('fancy-button', Fancy, { extends: 'button' });
document.body.append(document.createElement('button', { is: 'fancy-button' }), new Fancy());
document.body.insertAdjacentHTML('beforeend', '<button is="fancy-button"></button>');
