const fs = require('fs');
try {
  fs.readFileSync('file.txt');
} catch (error) {
  console.log(error.message, { ...error }, error instanceof Error);
}
fs.readFile('file.txt', (error, data) => {
  console.log(error, data);
  fs.promises.readFile('./a/b.txt').catch((error) => {
    console.log(error.message);
    fs.createReadStream('gone.txt').on('error', (e) => console.log(e.message)).on('close', () => console.log('close'));
  });
});
