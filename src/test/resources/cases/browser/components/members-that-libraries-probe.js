const policy = trustedTypes.createPolicy('upper', { createHTML: (html) => html.toUpperCase() });
const html = policy.createHTML('<b>a</b>');
const box = document.body.appendChild(document.createElement('div'));
box.innerHTML = html;
console.log(policy.name, trustedTypes.isHTML(html), html instanceof TrustedHTML, box.innerHTML);
console.log(box.contentEditable, box.firstChild.isContentEditable);
box.contentEditable = true;
console.log(box.contentEditable, box.firstChild.isContentEditable);
for (const type of ['canplay', 'toggle', 'animationend']) box.addEventListener(type, () => console.log(type));

const other = document.implementation.createHTMLDocument('title');
other.body.innerHTML = '<p id="other">text</p>';
console.log(other.documentElement.outerHTML, other.body.ownerDocument === other, document.getElementById('other'));

box.innerHTML = '<textarea>first</textarea><input type="checkbox">';
const [area, checkbox] = box.children;
console.log(area.type, area.defaultValue, area.selectionStart, checkbox.selectionStart);
area.value = 'second';
console.log(area.defaultValue, area.textLength, area.selectionStart, area.selectionEnd);
area.setSelectionRange(2, 99);
console.log(area.selectionStart, area.selectionEnd);
