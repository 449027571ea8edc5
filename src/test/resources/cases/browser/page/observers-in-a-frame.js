const L = console.log, box = document.body.appendChild(document.createElement('div'));
box.style.cssText = 'width:10px;height:10px';
let n = 0;
new ResizeObserver(([e]) => { L('ro', e.contentRect.width, e.borderBoxSize[0].inlineSize); }).observe(box);
new IntersectionObserver((es) => L('io', es[0].isIntersecting)).observe(box);
requestAnimationFrame(() => { L('raf'); setTimeout(() => L('timer from raf')); });
box.style.transform = 'translateX(100px)'; box.style.transition = 'transform 1s'; L(getComputedStyle(box).transform, box.getBoundingClientRect().left);
