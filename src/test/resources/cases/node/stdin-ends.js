process.stdin.on('data', (chunk) => console.log('data', chunk));
process.stdin.on('end', () => console.log('end'));
process.nextTick(() => console.log('tick'));
