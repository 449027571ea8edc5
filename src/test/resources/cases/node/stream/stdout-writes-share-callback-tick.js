const printCallback = () => console.log('callback');
process.stdout.write('first\n', printCallback);
process.nextTick(() => console.log('tick'));
process.stdout.write('second\n', printCallback);
process.stdout.write('third\n', () => console.log('other callback'));
