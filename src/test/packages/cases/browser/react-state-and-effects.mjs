import { createElement as h, useEffect, useLayoutEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';

const container = document.body.appendChild(document.createElement('div'));
function Counter() {
  const [count, setCount] = useState(0);
  console.log('render', count);
  useLayoutEffect(() => console.log('layout effect', count), [count]);
  useEffect(() => {
    console.log('effect', count);
    return () => console.log('cleanup', count);
  }, [count]);
  function increment() {
    queueMicrotask(() => console.log('earlier microtask', container.textContent));
    setCount(count + 1);
    setCount(count + 1);
    setCount((value) => value + 1);
    queueMicrotask(() => console.log('later microtask', container.textContent));
    setTimeout(() => {
      setCount(10);
      queueMicrotask(() => console.log('microtask of timer', container.textContent));
    }, 50);
    setTimeout(() => {
      flushSync(() => setCount(20));
      console.log('flushSync', container.textContent);
    }, 200);
  }
  return h('button', { id: 'add', className: 'big', style: { width: 80 }, onClick: increment }, 'count ', count);
}
createRoot(container).render(h(Counter));
console.log('script end', container.innerHTML);
// loopscope: click #add
