const L = console.log;
const b = document.createElement('button'); b.textContent = 'x'; document.body.appendChild(b);
b.addEventListener('click', async () => { L('a1'); await null; L('a2'); });
b.addEventListener('click', (e) => { L('b', e.constructor.name, e.isTrusted, e.detail); b.click(); setTimeout(() => L(e.currentTarget, e.target === b, e.eventPhase)); });
Promise.resolve().then(() => b.click());
b.dispatchEvent(new MouseEvent('click', { clientX: 3 }));
b.dispatchEvent(new KeyboardEvent('keydown', { key: 'a' }));
const ev = document.createEvent('Event'); ev.initEvent('go', true, true); document.body.addEventListener('go', (e) => L(e.type)); b.dispatchEvent(ev);
class My extends Event { constructor() { super('my'); this.x = 1; } }
b.addEventListener('my', (e) => L(e.x, e instanceof My)); b.dispatchEvent(new My());
const l = () => { L('first'); b.removeEventListener('z', m); b.addEventListener('z', () => L('added')); }, m = () => L('second');
b.addEventListener('z', l); b.addEventListener('z', m); b.dispatchEvent(new Event('z'));
window.addEventListener('error', (e) => { L('error', e.message); e.preventDefault(); });
b.addEventListener('t', () => { throw new Error('x'); }); b.dispatchEvent(new Event('t')); L('after');
const o = { name: 'o', m() { L(this === b); } }; b.addEventListener('u', o.m); b.dispatchEvent(new Event('u'));
document.addEventListener('click', () => L('doc')); 
// loopscope: click button
