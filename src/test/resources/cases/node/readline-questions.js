const { Readable } = require('stream');
const readline = require('readline');

const input = new Readable({ read() {} });
const rl = readline.createInterface({ input, output: process.stdout, prompt: '$ ' });
rl.on('line', (line) => console.log('line', line));
rl.question('Name? ', (name) => {
  console.log('Hello', name);
  rl.prompt();
});
rl.on('close', () => {
  try {
    rl.question('More? ', () => {});
  } catch (error) {
    console.log(error.code);
  }
});
setTimeout(() => input.push('Ada\nnext\n'), 5);
setTimeout(() => input.push(null), 30);
