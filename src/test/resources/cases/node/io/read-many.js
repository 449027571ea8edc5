const fs = require('fs/promises');
(async () => {
  const names = Array.from({ length: 12 }, (_, i) => `f${i}.txt`);
  await Promise.all(names.map((name) => fs.writeFile(name, name)));
  const results = await Promise.allSettled([...names, 'none'].map((name) => fs.readFile(name, 'utf8')));
  console.log(results.map((result) => result.value ?? result.reason.code).join());
  console.log(await fs.mkdir('a'), await fs.access('a'), await fs.readdir('a'));
  await fs.readFile().catch((error) => console.log(error.code));
})();
