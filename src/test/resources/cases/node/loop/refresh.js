let runs = 0;
const t = setTimeout(() => { console.log('fired', ++runs); if (runs === 1) t.refresh(); }, 100);
setTimeout(() => { console.log('60'); t.refresh(); }, 60);
setTimeout(() => console.log('130'), 130);
setTimeout(() => { console.log('400'); t.refresh(); }, 400);
const cleared = setTimeout(() => console.log('never'), 10);
clearTimeout(cleared);
cleared.refresh();
