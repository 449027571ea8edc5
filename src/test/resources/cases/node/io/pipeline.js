const { Transform, Readable, pipeline } = require('stream');
const promises = require('stream/promises');
const fs = require('fs');
const zlib = require('zlib');
const upper = new Transform({ transform: (chunk, encoding, done) => done(null, chunk.toString().toUpperCase()) });
pipeline(Readable.from(['ab', 'cd']), upper, zlib.createGzip(), fs.createWriteStream('out.gz'), async (error) => {
  console.log('piped', error);
  await promises.pipeline(fs.createReadStream('out.gz'), zlib.createGunzip(), async function (source) {
    for await (const chunk of source) console.log(String(chunk));
  });
  await promises.pipeline(fs.createReadStream('none'), fs.createWriteStream('copy')).catch((e) => console.log(e.code));
  console.log(await Readable.from([1, 2, 3]).map((n) => n * 2).toArray());
  Readable.from(['to ', 'stdout\n']).pipe(process.stdout);
});
