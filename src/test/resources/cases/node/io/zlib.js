const zlib = require('zlib');
console.log(zlib.deflateSync('.................................').toString('base64'), zlib.gzipSync('abc'));
console.log(zlib.inflateRawSync(zlib.deflateRawSync('raw')).toString(), zlib.unzipSync(zlib.gzipSync('any')).toString());
zlib.gzip('text '.repeat(1000), (error, packed) => {
  console.log(error, packed.length < 100);
  zlib.gunzip(packed, (error, text) => {
    console.log(text.length);
    zlib.gunzip(Buffer.from('not gzip'), (error) => console.log(error.message, error.code, error.errno));
  });
});
process.nextTick(() => console.log('tick'));
