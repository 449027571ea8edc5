const box = document.createElement('div'), child = document.createElement('p'), text = document.createTextNode('a');
const show = (name) => (records, observer) => {
  for (const r of records) console.log(name, r.type, r.target.nodeName, r.attributeName, r.oldValue, r.addedNodes.length, r.removedNodes.length, r.previousSibling?.nodeName, observer instanceof MutationObserver);
  queueMicrotask(() => console.log('after', name));
};
const first = new MutationObserver(show('first')), second = new MutationObserver(show('second'));
second.observe(box, { subtree: true, childList: true, attributeOldValue: true, characterDataOldValue: true });
first.observe(box, { attributeFilter: ['class'] });
box.append(child, text);
box.className = 'a'; box.classList.add('b'); box.style.color = 'red'; box.style.color = 'red';
text.data = 'b'; box.prepend(text); child.textContent = 'x'; child.textContent = 'y'; child.innerHTML = 'z'; child.innerText = 'w'; child.textContent = 'w';
child.remove(); child.id = 'gone';
setTimeout(() => {
  child.id = 'unseen'; box.textContent = '';
  console.log('taken', second.takeRecords().length);
  box.className = 'c'; first.disconnect();
});
