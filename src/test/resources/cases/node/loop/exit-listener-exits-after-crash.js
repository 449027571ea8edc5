process.on('exit', (code) => {
  console.log('exit', code);
  process.exit(0);
});
Promise.reject(new Error('never printed'));
