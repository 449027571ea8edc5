// loopscope: file worker.js "import { name } from './slow.js'; postMessage(name); onmessage = (event) => postMessage(event.data);"
// loopscope: fetch /slow.js 200 after 600ms export const name = 'imported';
const worker = new Worker('worker.js', { type: 'module' });
worker.onmessage = (event) => console.log(event.data);
worker.postMessage('echo');
setTimeout(() => console.log('timer'), 300);
