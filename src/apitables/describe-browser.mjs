// Runs in a Chromium window and in a worker of it, and posts both tables to the server of the page.
import { TableBuilder } from './table-builder.mjs';
import { createWebInstances } from './web-instances.mjs';

const isWindow = 'document' in globalThis;
const TAG_NAMES =
  `a area audio base blockquote body br button canvas caption col data datalist del details dialog
  dir div dl embed fieldset font form frame frameset h1 head hr html iframe img input label legend li link map
  marquee menu meta meter object ol optgroup option output p param picture pre progress script select slot source
  span style table tbody td template textarea time title tr track ul video`.split(/\s+/);

/** Web IDL rejects, instead of throwing, when a method that returns a promise lacks arguments. @param {Function} method */
function returnsPromise(method) {
  try {
    const result = method.length > 0 ? method.call(undefined) : undefined;
    return result instanceof Promise && Boolean(result.catch(() => {}));
  } catch {
    return false;
  }
}

/** @param {EventTarget} target @param {string} type @returns {Promise<Event>} */
const waitForEvent = (target, type) =>
  new Promise((resolve) => target.addEventListener(type, resolve));

/** @returns {Promise<object[]>} */
async function createDatabaseInstances() {
  const request = indexedDB.open(isWindow ? 'window' : 'worker');
  const event = await waitForEvent(request, 'upgradeneeded');
  const store = request.result.createObjectStore('store', { keyPath: 'id' });
  const index = store.createIndex('index', 'id');
  store.put({ id: 1 });
  const cursorRequest = store.openCursor();
  await waitForEvent(cursorRequest, 'success');
  return [
    request,
    event,
    request.result,
    /** @type {IDBTransaction} */ (request.transaction),
    store,
    index,
    store.indexNames,
    cursorRequest,
    /** @type {IDBCursor} */ (cursorRequest.result),
    IDBKeyRange.only(1),
  ];
}

/** @returns {Promise<object[]>} */
async function createWindowInstances() {
  const { body } = document;
  const mutationObserver = new MutationObserver(() => {});
  mutationObserver.observe(body, { attributes: true });
  body.id = 'body';
  const records = mutationObserver.takeRecords();
  const [[resizeEntry], [intersectionEntry]] = await Promise.all(
    [ResizeObserver, IntersectionObserver].map(
      (Observer) => new Promise((resolve) => new Observer(resolve).observe(body)),
    ),
  );
  return [
    ...TAG_NAMES.map((name) => document.createElement(name)),
    ...records,
    document.createElementNS('http://www.w3.org/2000/svg', 'svg'),
    document.doctype,
    new Text(),
    new Comment(),
    new DocumentFragment(),
    body.attributes,
    body.attributes[0],
    body.classList,
    body.style,
    body.children,
    body.childNodes,
    body.getClientRects(),
    body.getBoundingClientRect(),
    body.animate([]),
    document.createElement('input').validity,
    new Range(),
    matchMedia('all'),
    resizeEntry,
    resizeEntry.contentBoxSize[0],
    intersectionEntry,
    new IntersectionObserver(() => {}),
    await new Promise((resolve) => requestIdleCallback(resolve, { timeout: 1 })),
  ];
}

/** @returns {Event[]} an instance of each event class whose constructor needs only a type */
function createEvents() {
  return Object.getOwnPropertyNames(globalThis)
    .map((name) => Reflect.get(globalThis, name))
    .filter((value) => value?.prototype instanceof Event && value.length === 1)
    .flatMap((EventClass) => {
      try {
        return [new EventClass('type')];
      } catch {
        return [];
      }
    });
}

/** @returns {Promise<string[]>} */
async function describeGlobalScope() {
  const table = new TableBuilder({
    variablePaths: /\.stackTraceLimit$/,
    isSingleton: (value) => !(isWindow && value instanceof Node),
    returnsPromise,
  });
  table.addInstances(globalThis);
  table.addChildren(globalThis, '');
  const request = new XMLHttpRequest();
  table.addInstances(
    ...createWebInstances(),
    ...createEvents(),
    ...(await createDatabaseInstances()),
    ...(isWindow ? await createWindowInstances() : [navigator, location]),
    request,
    request.upload,
    new FileReader(),
    new (Reflect.get(globalThis, 'TaskController'))().signal,
    new PromiseRejectionEvent('type', { promise: Promise.resolve(), reason: {} }),
  );
  return table.formatLines();
}

if (isWindow) {
  const windowLines = await describeGlobalScope().catch((error) => [`#error ${error.stack}`]);
  const worker = new Worker(import.meta.url, { type: 'module' });
  const { data: workerLines } = /** @type {MessageEvent<string[]>} */ (
    await waitForEvent(worker, 'message')
  );
  const getEntryName = (/** @type {string} */ line) => line.split('\t')[0];
  const windowNames = new Set(windowLines.map(getEntryName));
  const lines = [
    ...windowLines,
    ...workerLines.filter((line) => !windowNames.has(getEntryName(line))),
  ];
  await fetch('/table', { method: 'POST', body: lines.join('\n') });
} else {
  postMessage(await describeGlobalScope().catch((error) => [`#error ${error.stack}`]));
}
