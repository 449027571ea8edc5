class Logged extends HTMLElement {
  static observedAttributes = ['a', 'class'];
  constructor() {
    super();
    console.log('constructor', this.id, this.isConnected, this.childNodes.length);
    queueMicrotask(() => console.log('microtask from constructor'));
  }
  connectedCallback() { console.log('connected', this.id, this.isConnected, this.childNodes.length); }
  disconnectedCallback() { console.log('disconnected', this.id, this.isConnected); }
  attributeChangedCallback(name, oldValue, newValue, namespace) { console.log('attribute', this.id, name, oldValue, newValue, namespace); }
}
const detached = document.createElement('x-item');
detached.id = 'detached';
customElements.define('x-item', Logged);
const list = document.body.appendChild(document.createElement('div'));
console.log('-- innerHTML');
list.innerHTML = '<x-item id="one" a="1">text</x-item><x-item id="two"></x-item>';
console.log('-- replace');
list.innerHTML = '<x-item id="three" a="3"></x-item>';
console.log('-- disconnected innerHTML');
document.createElement('div').innerHTML = '<x-item id="four"></x-item>';
console.log('-- move');
const three = list.firstChild;
document.body.append(three);
console.log('-- attributes');
three.classList.add('on');
three.setAttribute('a', '3');
three.removeAttribute('a');
three.removeAttribute('a');
console.log('-- clone');
three.cloneNode();
console.log('-- template');
const template = document.createElement('template');
template.innerHTML = '<x-item id="five"></x-item>';
const copy = template.content.cloneNode(true);
console.log('-- import');
document.importNode(template.content, true);
console.log('-- append copy');
list.append(copy);
console.log('-- upgrade', detached instanceof Logged);
customElements.upgrade(detached);
console.log('-- new', new Logged().localName);
list.remove();
