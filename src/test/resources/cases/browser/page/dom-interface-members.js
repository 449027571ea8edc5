const element = document.createElement('p');
const rect = element.getBoundingClientRect();
console.log(JSON.stringify(rect), rect instanceof DOMRect, Object.keys({ ...rect }).length, new DOMRect(1, 2, -3, 4).left);
console.log(Node.DOCUMENT_POSITION_FOLLOWING, element.TEXT_NODE, typeof element.attachShadow, 'canPlayType' in element, 'getContext' in document.createElement('canvas'));
console.log(document.head.compareDocumentPosition(document.body), document.body.compareDocumentPosition(document), document.doctype.name);
console.log(typeof DOMTokenList.prototype.add, matchMedia('(400px <= width <= 2000px)').matches, matchMedia('not print') instanceof MediaQueryList);
const form = document.createElement('form');
form.innerHTML = '<input name="user">';
form.className = 'login';
console.log(form.user.name, form.className, form.missing, form instanceof HTMLElement, 'transition' in element.style);
for (const action of [() => element.setAttribute('a'), () => element.appendChild(), () => new HTMLDivElement()]) {
  try {
    action();
  } catch (error) {
    console.log(error.message);
  }
}
