import { writeFile } from 'node:fs/promises';

async function saveReport(path, rows) {
  await writeFile(path, rows.join('\n'));
  console.log(`saved ${path}`);
}

await saveReport('report.txt', ['a', 'b']);
