setTimeout(() => console.log('timer'), 100);

Promise.resolve()
  .then(() => console.log('promise'));

async function load() {
  await null;
  console.log('await');
}
load();

console.log('end');
