// loopscope: file lines.txt "one\r\ntwo\n\nfour"
const fs = require('fs');
const readline = require('readline');
const lines = readline.createInterface({ input: fs.createReadStream('lines.txt'), crlfDelay: Infinity });
lines.on('line', (line) => console.log('line', line));
lines.on('close', async () => {
  console.log('close');
  for await (const line of readline.createInterface({ input: fs.createReadStream('lines.txt') })) console.log([line]);
  console.log('done');
});
