// Prints the table of the Node that runs it. Its sockets connect only to its own loopback server.
import { once } from 'node:events';
import { builtinModules, createRequire } from 'node:module';
import { performance } from 'node:perf_hooks';
import { TableBuilder } from './table-builder.mjs';
import { createWebInstances } from './web-instances.mjs';

const require = createRequire(import.meta.url);
const table = new TableBuilder({
  variablePaths:
    /^(process\.(?!hrtime|report\.$|finalization)|module\.(_|globalPaths)|cluster\.|repl\.|crypto\.constants\.(defaultC|OPENSSL_V)|tls\.(rootC|DEFAULT_CIPHERS)|os\.constants\.dlopen)/,
  isSingleton: (value) =>
    [globalThis.crypto, navigator, performance].some((singleton) => singleton === value),
  returnsPromise: () => false,
});

// Loading `domain` would add members to every emitter.
const moduleNames = builtinModules.filter((name) => !/^(_|domain$|repl$|sys$)/.test(name));
table.addEntry('globalThis', globalThis);
moduleNames.forEach((name) => table.addEntry(name, require(name)));
table.addChildren(globalThis, '');
// These modules define classes that others export again.
for (const name of ['stream', 'net', 'http', ...moduleNames])
  table.addChildren(require(name), `${name}.`);

const {
  async_hooks,
  crypto,
  fs,
  http,
  https,
  net,
  perf_hooks,
  readline,
  stream,
  string_decoder,
  url,
  util,
  worker_threads,
  zlib,
} = Object.fromEntries(moduleNames.map((name) => [name, require(name)]));
const file = import.meta.filename;

const httpServer = http.createServer().listen(0, '127.0.0.1');
await once(httpServer, 'listening');
const clientRequest = http.get({ host: '127.0.0.1', port: httpServer.address().port });
const [serverRequest, serverResponse] = await once(httpServer, 'request');
serverResponse.setHeader('content-length', 100).write('body');
const [clientResponse] = await once(clientRequest, 'response');
const netServer = net.createServer().listen(0, '127.0.0.1');
await once(netServer, 'listening');
const clientSocket = net.connect(netServer.address().port, '127.0.0.1');
const [[serverSocket]] = await Promise.all([
  once(netServer, 'connection'),
  once(clientSocket, 'connect'),
]);
const fileStreams = [fs.createReadStream(file), fs.createWriteStream(require('node:os').devNull)];
await Promise.all(fileStreams.map((fileStream) => once(fileStream, 'open')));
const channel = new MessageChannel();
const commonJsModule = new (require('node:module'))(file);
commonJsModule.load(require('node:os').devNull);

table.addHiddenClass(
  'Timeout',
  setTimeout(() => {}, 1000),
);
table.addHiddenClass('FileHandle', await fs.promises.open(file));
table.addHiddenClass(
  'Immediate',
  setImmediate(() => {}),
);
table.addHiddenClass('AsyncHook', async_hooks.createHook({}));
table.addHiddenClass('Scheduler', require('node:timers/promises').scheduler);
table.addHiddenClass('RecordableHistogram', perf_hooks.createHistogram());
table.addHiddenClass('ELDHistogram', perf_hooks.monitorEventLoopDelay());
table.addHiddenClass('PerformanceNodeTiming', performance.nodeTiming);
const observer = new PerformanceObserver(() => {});
observer.observe({ type: 'function' });
performance.timerify(() => {})();
table.addHiddenClass('PerformanceNodeEntry', observer.takeRecords()[0]);
table.addEntry('require', require);
table.addEntry('process.versions', process.versions);
table.addInstances(
  httpServer,
  clientRequest,
  serverRequest,
  serverResponse,
  clientResponse,
  netServer,
  clientSocket,
  serverSocket,
  serverSocket._readableState,
  serverSocket._writableState,
  ...fileStreams,
  channel,
  channel.port1,
  commonJsModule,
  new http.Agent(),
  new https.Agent(),
  new http.OutgoingMessage(),
  new (require('node:events'))(),
  ...['Readable', 'Writable', 'Duplex', 'Transform', 'PassThrough'].map(
    (name) => new stream[name](),
  ),
  fs.statSync(file),
  fs.readdirSync(import.meta.dirname, { withFileTypes: true })[0],
  crypto.createHash('sha256'),
  crypto.createHmac('sha256', 'key'),
  ...[
    'Gzip',
    'Gunzip',
    'Deflate',
    'Inflate',
    'DeflateRaw',
    'InflateRaw',
    'Unzip',
    'BrotliCompress',
    'BrotliDecompress',
  ].map((name) => new zlib[name]()),
  readline.createInterface({ input: new stream.PassThrough() }),
  require('node:readline/promises').createInterface({ input: new stream.PassThrough() }),
  new string_decoder.StringDecoder(),
  url.parse('http://user@localhost:1/path?query#hash'),
  new util.MIMEType('text/plain'),
  new async_hooks.AsyncLocalStorage(),
  new async_hooks.AsyncResource('type'),
  new worker_threads.Worker('', { eval: true }),
  new BroadcastChannel('name'),
  new (require('node:assert').AssertionError)({ actual: 1, expected: 2, operator: '==' }),
  ...createWebInstances(),
);
process.stdout.write(table.formatLines().join('\n'), () => process.exit());
