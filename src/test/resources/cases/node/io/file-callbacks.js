const fs = require('fs');
const { promisify } = require('util');
fs.writeFile('out.txt', 'abc', (...written) => {
  console.log('written', written);
  fs.open('out.txt', 'r', (error, fd) => {
    fs.read(fd, Buffer.alloc(4), 0, 4, null, (...read) => {
      console.log(read);
      fs.close(fd, async (...closed) => {
        console.log(closed);
        console.log(await promisify(fs.readFile)('out.txt', 'utf8'));
        fs.exists('out.txt', (there) => console.log(there));
      });
    });
  });
});
