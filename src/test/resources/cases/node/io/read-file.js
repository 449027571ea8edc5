// loopscope: file notes.txt "héllo\nworld\n"
const fs = require('fs');
fs.readFile('notes.txt', (error, data) => {
  console.log(error, data, data.length);
  fs.readFile('./notes.txt', 'utf8', (error, text) => console.log(JSON.stringify(text)));
});
console.log(fs.readFileSync('notes.txt', { encoding: 'base64' }));
setImmediate(() => console.log('immediate'));
process.nextTick(() => console.log('tick'));
