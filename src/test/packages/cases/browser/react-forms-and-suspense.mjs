import { createElement as h, StrictMode, Suspense, use, useEffect, useRef, useState, useTransition } from 'react';
import { createRoot } from 'react-dom/client';

// loopscope: fetch /user 200 after 400ms {"name":"Ada"}
const userPromise = fetch('/user').then((response) => response.json());
function User() {
  const { name } = use(userPromise);
  useEffect(() => console.log('user', name), [name]);
  return h('h1', null, name);
}
function Form() {
  const [agrees, setAgrees] = useState(false);
  const [items, setItems] = useState([]);
  const [isPending, startTransition] = useTransition();
  const field = useRef(null);
  useEffect(() => field.current.focus(), []);
  useEffect(() => console.log('committed', agrees, items.length, isPending), [agrees, items, isPending]);
  function submit(event) {
    event.preventDefault();
    startTransition(() => setItems([...items, field.current.value]));
  }
  return h('form', { onSubmit: submit },
    h('input', { ref: field, defaultValue: 'text', onFocus: () => console.log('focus') }),
    h('input', { id: 'agree', type: 'checkbox', checked: agrees, onChange: (event) => setAgrees(event.target.checked) }),
    h('textarea', { value: String(agrees), readOnly: true }),
    h('select', { value: 'b', onChange() {} }, h('option', null, 'a'), h('option', null, 'b')),
    h('img', { alt: '' }), h('a', { href: '#top' }, 'top'), h('svg', { viewBox: '0 0 9 9' }, h('path', { d: 'M0 0' })),
    h('button', { id: 'save' }, 'Save'),
    items.map((item) => h('p', { key: item }, item)));
}
createRoot(document.body.appendChild(document.createElement('div')))
  .render(h(StrictMode, null, h(Form), h(Suspense, { fallback: 'loading' }, h(User))));
// loopscope: click #agree
// loopscope: click #save
