const logError = (action) => { try { action(); console.log('no error'); } catch (error) { console.log(error.name, error.message); } };
const toPromise = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
const collect = (request, advance = (cursor) => cursor.continue()) => new Promise((resolve) => {
  const keys = [];
  request.onsuccess = () => {
    if (!request.result) return resolve(keys.join(' '));
    keys.push(`${request.result.key}:${request.result.primaryKey}`);
    advance(request.result);
  };
});
const opening = indexedDB.open('ranges');
opening.onupgradeneeded = () => {
  const store = opening.result.createObjectStore('items', { keyPath: 'id' });
  store.createIndex('tag', 'tag');
  [...'aabbcc'].forEach((tag, index) => store.put({ id: index + 1, tag }));
};
opening.onsuccess = async () => {
  const store = opening.result.transaction('items', 'readwrite').objectStore('items');
  const request = store.openCursor();
  const cursor = await toPromise(request);
  logError(() => cursor.advance(0));
  logError(() => cursor.advance(-1));
  logError(() => cursor.continue(1));
  logError(() => cursor.continue({}));
  cursor.continue();
  logError(() => cursor.continue());
  logError(() => cursor.advance(1));
  logError(() => cursor.delete());
  logError(() => cursor.update({ id: 1 }));
  await toPromise(request);
  logError(() => cursor.update({ id: 9 }));
  logError(() => IDBKeyRange.bound(2, 1));
  logError(() => IDBKeyRange.bound(1, 1, true));
  logError(() => IDBKeyRange.only({}));
  const range = IDBKeyRange.bound(2, 5, true);
  logError(() => store.put({ id: range }));
  console.log(range.lower, range.upper, range.lowerOpen, range.upperOpen, range.includes(2), range.includes(5));
  const lower = IDBKeyRange.lowerBound(3);
  console.log(lower.upper, lower.upperOpen, indexedDB.cmp(1, 'a'), indexedDB.cmp('b', 'a'));
  console.log(String(await toPromise(store.getAllKeys(range))), await toPromise(store.count(lower)));
  console.log(await collect(store.openCursor(IDBKeyRange.upperBound(3, true), 'prev')));
  console.log(await collect(store.index('tag').openCursor(IDBKeyRange.lowerBound('b'))));
  console.log(await collect(store.index('tag').openCursor(null, 'nextunique')));
  console.log(await collect(store.index('tag').openCursor(null, 'prevunique')));
  console.log(await collect(store.openCursor(), (current) => current.continue(current.key + 2)));
  store.delete(range);
  console.log(String(await toPromise(store.getAllKeys())));
};
