function runWorker() {
  indexedDB.open('shared').onsuccess = ({ target: { result: database } }) => {
    const store = database.transaction('items', 'readwrite').objectStore('items');
    let count = 0;
    const writeNext = () => {
      store.put(++count, 'count').onsuccess = () => {
        if (count === 1) postMessage('writing');
        if (count < 20 || name === 'terminated') writeNext();
      };
    };
    writeNext();
  };
}
const url = URL.createObjectURL(new Blob([`(${runWorker})()`]));
const opening = indexedDB.open('shared');
opening.onupgradeneeded = () => opening.result.createObjectStore('items');
const readCount = () => new Promise((resolve) => {
  const request = opening.result.transaction('items').objectStore('items').get('count');
  request.onsuccess = () => resolve(request.result);
});
opening.onsuccess = () => {
  new Worker(url).onmessage = async () => {
    console.log('after commit', await readCount());
    const worker = new Worker(url, { name: 'terminated' });
    worker.onmessage = async () => {
      worker.terminate();
      console.log('after rollback', await readCount());
    };
  };
};
