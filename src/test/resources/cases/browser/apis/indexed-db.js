const report = (e) => console.log(e.name, e.message);
const done = (request) => new Promise((resolve, reject) => { request.onsuccess = () => resolve(request.result); request.onerror = () => reject(request.error); });
const open = indexedDB.open('shop', 1);
try { open.result; } catch (e) { report(e); }
open.onupgradeneeded = (event) => {
  console.log('upgrade', event.oldVersion, event.newVersion, open.transaction.mode);
  const store = open.result.createObjectStore('items', { keyPath: 'id', autoIncrement: true });
  store.createIndex('byName', 'name', { unique: true });
  store.add({ name: 'pear' }).onsuccess = (e) => console.log('added', e.target.result);
  open.transaction.oncomplete = () => console.log('upgraded');
};
open.onsuccess = async () => {
  const db = open.result;
  console.log('open', db.version, db.objectStoreNames.contains('items'));
  const writing = db.transaction('items', 'readwrite');
  const store = writing.objectStore('items');
  writing.oncomplete = () => console.log('committed');
  const reading = done(db.transaction('items').objectStore('items').getAll());
  console.log(await done(store.put({ name: 'apple' })), await done(store.put({ id: 7, name: 'fig' })));
  await done(store.delete(1));
  console.log(JSON.stringify(await reading));
  try { store.get(2); } catch (e) { report(e); }
  try { db.transaction('items').objectStore('items').put({}); } catch (e) { report(e); }
  const failing = db.transaction('items', 'readwrite');
  failing.onerror = (e) => report(e.target.error);
  failing.objectStore('items').clear();
  failing.objectStore('items').add({ name: 'a' });
  failing.objectStore('items').add({ name: 'a' });
  failing.objectStore('items').count();
  await new Promise((resolve) => (failing.onabort = resolve));
  const index = db.transaction('items').objectStore('items').index('byName');
  console.log((await done(index.get('fig'))).id);
  index.openCursor(null, 'prev').onsuccess = ({ target: { result: cursor } }) => {
    if (cursor) { console.log(cursor.key, cursor.primaryKey); return cursor.continue(); }
    db.onversionchange = (e) => console.log('versionchange', e.newVersion);
    const next = indexedDB.open('shop', 2);
    next.onblocked = () => { console.log('blocked'); db.close(); };
    next.onsuccess = () => done(indexedDB.open('shop', 1)).catch(report);
  };
};
