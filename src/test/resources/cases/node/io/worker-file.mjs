// loopscope: file fib.mjs "import { parentPort, workerData } from 'node:worker_threads'; const fib = (n) => n < 2 ? n : fib(n - 1) + fib(n - 2); parentPort.postMessage(fib(workerData));"
import { Worker } from 'node:worker_threads';
import { once } from 'node:events';
const run = async (n) => (await once(new Worker(new URL('./fib.mjs', import.meta.url), { workerData: n }), 'message'))[0];
console.log(await Promise.all([10, 12, 5].map(run)));
console.log(await once(new Worker('./none.js'), 'exit').catch((error) => error.code));
console.log(await new Worker('1', { eval: true }).terminate());
