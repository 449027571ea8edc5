const opening = indexedDB.open('unique');
opening.onupgradeneeded = () => {
  const store = opening.result.createObjectStore('users');
  store.put({ name: 'a' }, 1).onsuccess = () => console.log('put 1');
  store.put({ name: 'a' }, 2).onsuccess = () => console.log('put 2');
  store.createIndex('name', 'name', { unique: true });
  const late = store.put({ name: 'b' }, 3);
  late.onerror = () => console.log('put 3', late.error.name);
  const transaction = opening.transaction;
  transaction.onabort = () => console.log('abort', transaction.error.name, transaction.error.message);
};
opening.onsuccess = () => console.log('success');
opening.onerror = () => console.log('error', opening.error.name);
