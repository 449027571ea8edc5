customElements.define('x-inner', class extends HTMLElement {
  static get observedAttributes() { return ['value']; }
  attributeChangedCallback(name, oldValue, value) { console.log('inner value', value, this.isConnected); }
  connectedCallback() { console.log('inner connected'); this.dataset.ready = ''; this.setAttribute('value', 'own'); console.log('inner done'); }
  disconnectedCallback() { console.log('inner disconnected'); }
});
const template = document.createElement('template');
template.innerHTML = '<x-inner value="1"><slot></slot></x-inner>';
customElements.define('x-outer', class extends HTMLElement {
  constructor() {
    super();
    this.attachShadow({ mode: 'open' }).append(template.content.cloneNode(true));
    console.log('outer constructed', this.shadowRoot.firstChild.matches(':defined'));
  }
  async connectedCallback() {
    console.log('outer connected');
    await null;
    console.log('outer resumed');
    this.remove();
  }
  disconnectedCallback() { console.log('outer disconnected'); }
});
new MutationObserver(() => console.log('observer')).observe(document.body, { childList: true });
document.body.append(document.createElement('x-outer'), document.createElement('x-inner'));
document.body.insertAdjacentHTML('beforeend', '<x-outer>text</x-outer>');
console.log('script end');
