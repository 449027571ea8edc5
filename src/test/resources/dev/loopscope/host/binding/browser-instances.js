/** Compares an instance of each simulated interface of a window. @param {TableComparator} comparator */
async function compareInstances(comparator) {
  const waitForEvent = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve));
  const compareAll = (instances) =>
    Object.entries(instances).forEach(([name, instance]) => comparator.compareInstance(name, instance));
  const { body } = document;
  const reader = (await fetch('/data')).body.getReader();
  const mutationObserver = new MutationObserver(() => {});
  mutationObserver.observe(body, { attributes: true });
  body.id = 'body';
  compareAll({
    Blob: new Blob([]),
    BroadcastChannel: new BroadcastChannel('name'),
    CSSStyleDeclaration: body.style,
    DOMException: new DOMException(),
    DOMRect: body.getBoundingClientRect(),
    DOMTokenList: body.classList,
    FileReader: new FileReader(),
    HTMLBodyElement: body,
    HTMLButtonElement: document.createElement('button'),
    HTMLCollection: body.children,
    HTMLFormElement: document.createElement('form'),
    HTMLInputElement: document.createElement('input'),
    IntersectionObserver: new IntersectionObserver(() => {}),
    KeyboardEvent: new KeyboardEvent('type'),
    MediaQueryList: matchMedia('(min-width: 1px)'),
    MessageChannel: new MessageChannel(),
    MessagePort: new MessageChannel().port1,
    MutationRecord: mutationObserver.takeRecords()[0],
    NodeList: body.childNodes,
    PerformanceMark: performance.mark('name'),
    PointerEvent: new PointerEvent('type'),
    ReadableStream: new Response('').body,
    ReadableStreamDefaultReader: reader,
    Request: new Request('http://localhost/'),
    Response: new Response(''),
    TaskSignal: new TaskController().signal,
    Text: document.createTextNode(''),
    URL: new URL('http://localhost/'),
    XMLHttpRequest: new XMLHttpRequest(),
  });
  const observeBody = (Observer) => new Promise((resolve) => new Observer(resolve).observe(body));
  compareAll({
    IdleDeadline: await new Promise((resolve) => requestIdleCallback(resolve)),
    IntersectionObserverEntry: (await observeBody(IntersectionObserver))[0],
    ResizeObserverEntry: (await observeBody(ResizeObserver))[0],
  });
  const request = indexedDB.open('database');
  await waitForEvent(request, 'upgradeneeded');
  const store = request.result.createObjectStore('store', { keyPath: 'id' });
  const index = store.createIndex('index', 'id');
  store.put({ id: 1 });
  const cursorRequest = store.openCursor();
  await waitForEvent(cursorRequest, 'success');
  compareAll({
    DOMStringList: store.indexNames,
    IDBCursorWithValue: cursorRequest.result,
    IDBDatabase: request.result,
    IDBIndex: index,
    IDBKeyRange: IDBKeyRange.only(1),
    IDBObjectStore: store,
    IDBOpenDBRequest: request,
    IDBTransaction: request.transaction,
  });
}
