process.on('exit', (code) => console.log('exit', code));
await null;
({ then() { console.log('never'); } });
