process.on('exit', () => Promise.resolve().then(() => console.log('microtask')));
try { console.log('before'); process.exit(); } catch { console.log('never'); } finally { console.log('never'); }
