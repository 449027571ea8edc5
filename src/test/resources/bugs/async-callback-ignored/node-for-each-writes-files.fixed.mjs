import { writeFile } from 'node:fs/promises';

async function saveFile(name) {
  await writeFile(name, name);
}

const names = ['a.txt', 'b.txt'];
await Promise.all(names.map(saveFile));
console.log('all files saved');
