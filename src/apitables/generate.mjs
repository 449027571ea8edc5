// Writes the API tables of host.binding from the installed `node` and `chromium`.
// Usage: node src/apitables/generate.mjs
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

const OUTPUT_DIRECTORY = join(import.meta.dirname, '../main/resources/dev/loopscope/host/binding');
const PAGE = '<!doctype html><body>Text<script type="module" src="describe-browser.mjs"></script>';
const TIMEOUT_MILLIS = 90_000;

/** @param {string} fileName @param {string} engineName @param {string} table */
function writeTable(fileName, engineName, table) {
  if (table.includes('#error')) throw new Error(table.slice(table.indexOf('#error')).slice(0, 500));
  const header = `# Generated from ${engineName} by src/apitables/generate.mjs. ApiTable documents the format.`;
  writeFileSync(
    join(OUTPUT_DIRECTORY, fileName),
    `${[header, ...table.split('\n').sort()].join('\n')}\n`,
  );
}

/** @returns {Promise<{majorVersion: string, table: string}>} */
async function describeChromium() {
  const server = createServer(async (request, response) => {
    const fileName = request.url?.slice(1) ?? '';
    if (request.method === 'POST') {
      const majorVersion = /Chrome\/(\d+)/.exec(request.headers['user-agent'] ?? '')?.[1];
      server.emit('table', { majorVersion, table: await text(request) });
      response.end();
    } else if (readdirSync(import.meta.dirname).includes(fileName)) {
      response
        .setHeader('content-type', 'text/javascript')
        .end(readFileSync(join(import.meta.dirname, fileName)));
    } else {
      response.setHeader('content-type', 'text/html').end(PAGE);
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const profileDirectory = mkdtempSync(join(tmpdir(), 'apitables-'));
  const flags = [
    '--headless',
    '--disable-background-networking',
    '--remote-debugging-pipe',
    `--user-data-dir=${profileDirectory}`,
  ];
  if (process.getuid?.() === 0) flags.push('--no-sandbox');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  const chromium = spawn('chromium', [...flags, `http://127.0.0.1:${port}/`], {
    stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'],
  });
  try {
    return (await once(server, 'table', { signal: AbortSignal.timeout(TIMEOUT_MILLIS) }))[0];
  } finally {
    chromium.kill();
    await once(chromium, 'exit');
    server.close();
    rmSync(profileDirectory, { recursive: true, force: true, maxRetries: 5 });
  }
}

const nodeTable = execFileSync(process.execPath, [join(import.meta.dirname, 'describe-node.mjs')], {
  encoding: 'utf8',
  env: {},
  stdio: 'pipe',
  timeout: TIMEOUT_MILLIS,
});
writeTable('node-api.tsv', `Node ${Number.parseInt(process.versions.node)}`, nodeTable);
const { majorVersion, table } = await describeChromium();
writeTable('browser-api.tsv', `Chromium ${majorVersion}`, table);
