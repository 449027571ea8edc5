const zlib = require('zlib');
const truncated = zlib.gzipSync('hello').subarray(0, -4);
console.log(String(zlib.gunzipSync(truncated, { finishFlush: zlib.constants.Z_SYNC_FLUSH })));
zlib.gunzip(truncated, { flush: zlib.constants.Z_SYNC_FLUSH }, (error) => console.log(error.code));
