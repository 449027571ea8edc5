/** Compares an instance of each simulated class of Node. @param {TableComparator} comparator */
async function compareInstances(comparator) {
  const { once } = require('events');
  const [async_hooks, crypto, fs, http, net, readline, stream, zlib] = [
    'async_hooks', 'crypto', 'fs', 'http', 'net', 'readline', 'stream', 'zlib',
  ].map((name) => require(name));
  const httpServer = http.createServer().listen(3000);
  await once(httpServer, 'listening');
  const clientRequest = http.get('http://localhost:3000');
  const [, serverResponse] = await once(httpServer, 'request');
  serverResponse.write('body');
  const [clientResponse] = await once(clientRequest, 'response');
  const netServer = net.createServer().listen(3001);
  const socket = net.connect(3001);
  await once(socket, 'connect');
  const fileStreams = [fs.createReadStream(__filename), fs.createWriteStream('output')];
  await Promise.all(fileStreams.map((fileStream) => once(fileStream, 'open')));
  const instances = {
    Blob: new Blob([]),
    Buffer: Buffer.alloc(1),
    DOMException: new DOMException(),
    FileHandle: await fs.promises.open(__filename),
    Immediate: setImmediate(() => {}),
    MessageChannel: new MessageChannel(),
    MessagePort: new MessageChannel().port1,
    PerformanceMark: performance.mark('name'),
    Request: new Request('http://localhost/'),
    Response: new Response(''),
    ReadableStream: new Response('').body,
    Timeout: setTimeout(() => {}),
    URL: new URL('http://localhost/'),
    module,
    'async_hooks.AsyncLocalStorage': new async_hooks.AsyncLocalStorage(),
    'crypto.Hash': crypto.createHash('sha256'),
    'crypto.Hmac': crypto.createHmac('sha256', 'key'),
    events: new (require('events'))(),
    'fs.Dirent': fs.readdirSync('.', { withFileTypes: true })[0],
    'fs.ReadStream': fileStreams[0],
    'fs.Stats': fs.statSync(__filename),
    'fs.WriteStream': fileStreams[1],
    'http.Agent': new http.Agent(),
    'http.ClientRequest': clientRequest,
    'http.IncomingMessage': clientResponse,
    'http.Server': httpServer,
    'http.ServerResponse': serverResponse,
    'net.Server': netServer,
    'net.Socket': socket,
    'readline.Interface': readline.createInterface({ input: new stream.PassThrough() }),
    'stream.PassThrough': new stream.PassThrough(),
    'stream.Readable': new stream.Readable(),
    'stream.Writable': new stream.Writable(),
    'worker_threads.Worker': new (require('worker_threads').Worker)('', { eval: true }),
    'zlib.Gzip': zlib.createGzip(),
  };
  Object.entries(instances).forEach(([name, instance]) => comparator.compareInstance(name, instance));
  comparator.compareObject('require', require);
  process.exit();
}
