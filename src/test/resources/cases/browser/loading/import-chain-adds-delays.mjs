// loopscope: fetch /lib/a.js 200 after 400ms import './b.js'; console.log('a');
// loopscope: fetch /lib/b.js 200 after 400ms console.log('b');
import './lib/a.js';
console.log('main', document.currentScript, document.readyState);
setTimeout(() => console.log('timer'));
document.addEventListener('DOMContentLoaded', () => console.log('DOMContentLoaded'));
