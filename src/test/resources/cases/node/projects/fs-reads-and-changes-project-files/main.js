const fs = require('fs');
const path = require('path');

async function main() {
  console.log(fs.readdirSync('data', { recursive: true }).sort());
  console.log(fs.readdirSync('data', { withFileTypes: true }).map((entry) => entry.isDirectory()));
  console.log(fs.statSync(path.join(__dirname, 'data/bytes.bin')).size, fs.readFileSync('data/bytes.bin'));
  for await (const chunk of fs.createReadStream('data/rows.csv', { encoding: 'utf8', highWaterMark: 8 })) {
    console.log(JSON.stringify(chunk));
  }
  await fs.promises.readFile('data/missing.txt').catch((error) => console.log(error.code));
  await fs.promises.readFile('data').catch((error) => console.log(error.code));
  await fs.promises.rmdir('data/nested').catch((error) => console.log(error.code));

  fs.renameSync('data', 'moved');
  console.log(fs.existsSync('data/rows.csv'), fs.readFileSync('moved/nested/note.txt', 'utf8'));
  fs.renameSync('moved', 'data');
  const size = fs.statSync('data/rows.csv').size;
  fs.appendFileSync('data/rows.csv', '3,Alan');
  console.log(fs.readFileSync('data/rows.csv', 'utf8'));
  fs.truncateSync('data/rows.csv', size);
}

main();
