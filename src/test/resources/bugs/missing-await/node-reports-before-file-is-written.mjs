import { writeFile } from 'node:fs/promises';

async function saveReport(path, rows) {
  writeFile(path, rows.join('\n')); // BUG
  console.log(`saved ${path}`);
}

await saveReport('report.txt', ['a', 'b']);
