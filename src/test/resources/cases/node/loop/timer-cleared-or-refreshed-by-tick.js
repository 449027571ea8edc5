let runCount = 0;
setTimeout(() => process.nextTick(() => clearTimeout(cleared)), 50);
const cleared = setTimeout(() => console.log('cleared timer'), 50);
setTimeout(() => process.nextTick(() => [next, last].forEach((timer) => timer.refresh())), 50);
const next = setTimeout(() => console.log('next timer', ++runCount), 50);
const last = setTimeout(() => console.log('last timer'), 50);
setTimeout(() => setImmediate(() => console.log('immediate')), 50);

const deadline = Date.now() + 60;
while (Date.now() < deadline);
