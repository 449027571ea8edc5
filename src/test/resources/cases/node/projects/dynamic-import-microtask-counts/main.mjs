const names = ['leaf', 'leaf', 'parent', 'grandparent', 'missing', 'broken', 'throwing', 'throwing'];
for (const name of names) {
  let microtaskCount = 0;
  let isSettled = false;
  const markSettled = () => (isSettled = true);
  import(`./${name}.mjs`).then(markSettled, markSettled);
  for (; !isSettled && microtaskCount < 100; microtaskCount++) await null;
  console.log(name, microtaskCount);
  await new Promise(setImmediate);
}
