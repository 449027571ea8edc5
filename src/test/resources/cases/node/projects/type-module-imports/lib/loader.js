import { createReadStream, promises } from 'node:fs';

export async function loadText() {
  const { label } = await import('./with space.js');
  return [label, typeof createReadStream, await promises.readFile(new URL('data.txt', import.meta.url), 'utf8')];
}
