const box = document.body.appendChild(document.createElement('div'));
box.style.cssText = 'width: 50px; height: 20px';
new ResizeObserver(([entry]) => console.log('content', entry.contentRect.width)).observe(box);
new ResizeObserver(([entry]) => console.log('border', entry.borderBoxSize[0].inlineSize)).observe(box, { box: 'border-box' });
setTimeout(() => (box.style.padding = '5px'), 200);
