const L = console.log;
let counter = 1; const text = document.createTextNode(String(counter));
new MutationObserver(() => L('mo', text.data)).observe(text, { characterData: true });
setTimeout(() => L('timer')); text.data = String(++counter); Promise.resolve().then(() => L('p'));
L(typeof document, typeof window.document, typeof MutationObserver, typeof HTMLElement, 'ontouchstart' in window, document.body.tagName);
const d = document.createElement('div');
L(d + '', d.constructor.name, Object.keys(d).length, JSON.stringify(d), d.isConnected, d.offsetWidth, d.style.length, d.innerText);
d.foo = 1; L(d.foo, d.hasOwnProperty('foo'), 'animate' in d, 'nope' in d, 'classList' in d, typeof d.animate, Object.prototype.toString.call(d.classList));
d.innerHTML = '<p>a</p><p class="x y">b</p><input type=checkbox checked value=3>';
for (const k in d.children) if (/\d/.test(k)) L(k);
L([].slice.call(d.childNodes).length, Array.prototype.map.call(d.querySelectorAll('p'), (p) => p.innerText).join(), d.querySelector('p:nth-child(2)').className, d.querySelector('[type="checkbox"]:checked').value, d.querySelector('div p').textContent);
d.querySelector('.x').classList.forEach((c) => L(c));
for (const [i, n] of d.querySelectorAll('p + p, input').entries()) L(i, n.nodeName);
L(d.firstChild.classList.value === '', d.querySelector('P').tagName, d.querySelector('[class~=y]').tagName, d.querySelector("p[class='x y']").tagName, d.querySelector('[value="3"]').type, d.querySelectorAll('*').length, d.querySelectorAll('p:empty').length);
try { structuredClone(d); } catch (e) { L(e.name); }
