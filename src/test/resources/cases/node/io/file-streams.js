const fs = require('fs');
const out = fs.createWriteStream('out.txt');
for (const name of ['open', 'ready', 'finish', 'close']) out.on(name, () => console.log('write', name));
console.log(out.write('first line\n', () => console.log('wrote')), out.pending);
out.write('second line\n');
out.end('third');
out.on('close', () => {
  const input = fs.createReadStream('out.txt', { encoding: 'utf8', highWaterMark: 12, start: 1 });
  input.on('data', (chunk) => console.log(JSON.stringify(chunk)));
  input.on('end', () => console.log('end', input.bytesRead, out.bytesWritten, input.path));
  input.on('close', () => console.log('close'));
});
