const fs = require('fs');
const out = fs.createWriteStream('big.txt');
let i = 0, drains = 0;
(function write() {
  while (i < 300) if (!out.write(String(i++).padEnd(1000))) return out.once('drain', () => { drains++; write(); });
  out.end(() => {
    const sizes = [];
    fs.createReadStream('big.txt').on('data', (c) => sizes.push(c.length)).on('end', () => console.log(drains, sizes));
  });
})();
