let tail = Promise.resolve();

function enqueue(job) {
  const result = tail.then(job);
  tail = result;
  return result;
}

const writeLog = async (text) => console.log('log:', text);

async function saveOrder() {
  await enqueue(() => writeLog('saving')); // BUG
  console.log('saved');
}

enqueue(saveOrder).then(() => console.log('done'));
