const sleep = (delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs));

async function getUser(id) {
  await sleep(50);
  return { id, name: `user ${id}`, active: id % 2 === 1 };
}

function runHook(hook) {
  const result = hook();
  if (result && typeof result.then === 'function') {
    result.then(console.log);
  } else {
    console.log(result);
  }
}
runHook(() => 1);
runHook(() => getUser(1));
