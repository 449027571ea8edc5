// After three timers in a row, a task with no delay gets its turn.
setTimeout(() => {
  for (let i = 0; i < 6; i++) {
    setTimeout(() => { console.log('timer', i); setTimeout(console.log, 0, 'zero', i); }, 100);
  }
}, 300);
