// loopscope: fetch /slow.js 200 after 600ms console.log('module');
import('./slow.js').then(() => console.log('imported'));
addEventListener('load', () => console.log('load'));
setTimeout(() => console.log('timer'), 300);
