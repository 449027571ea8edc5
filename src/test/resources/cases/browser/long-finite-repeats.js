let ticks = 0;
const id = setInterval(() => { if (++ticks === 120) { clearInterval(id); console.log('interval', ticks); chain(100); } }, 1);
function chain(n) { if (n) setTimeout(chain, 0, n - 1); else sleeps(); }
async function sleeps() { for (let i = 0; i < 80; i++) await new Promise((r) => setTimeout(r)); console.log('done'); }
