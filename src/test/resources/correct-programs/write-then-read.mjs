import { readFile, writeFile } from 'node:fs/promises';

await writeFile('a.txt', 'one');
const before = await readFile('a.txt', 'utf8');
await writeFile('a.txt', 'two');
const after = await readFile('a.txt', 'utf8');
console.log(before, after);
