const sleep = (delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs));

async function inner() {
  console.log('inner start');
  await sleep(100);
  console.log('inner end');
}
async function outer() {
  console.log('outer start');
  inner();
  await null;
  console.log('outer end');
}
outer();
Promise.resolve()
  .then(() => {
    Promise.resolve().then(() => console.log('nested'));
  })
  .then(() => console.log('next'));
