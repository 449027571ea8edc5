const box = document.body.appendChild(document.createElement('div'));
const name = 'trans' + 'ition';
box.style.cssText = 'height: 10px; border: 1px solid red; border-radius: 0; opacity: 1';
box.addEventListener(name + 'end', (event) => console.log('end', event.propertyName));
box.offsetWidth;
box.style[name] = 'all 50ms';
Object.assign(box.style, { borderColor: 'blue', borderRadius: '4px', opacity: 0, cursor: 'pointer' });
console.log(getComputedStyle(box).opacity);
setTimeout(() => console.log(getComputedStyle(box).opacity), 300);
