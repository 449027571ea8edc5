import { writeFile } from 'node:fs/promises';

async function saveFile(name) {
  await writeFile(name, name);
}

const names = ['a.txt', 'b.txt'];
names.forEach(saveFile); // BUG
console.log('all files saved');
