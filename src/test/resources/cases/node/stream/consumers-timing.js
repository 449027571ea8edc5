const { Readable } = require('node:stream');
const consumers = require('node:stream/consumers');

async function main() {
  for (const name of ['text', 'json', 'blob', 'arrayBuffer', 'buffer']) {
    let microtaskCount = 0;
    const source = Readable.from(['[1,', '2]']).on('close', async () => {
      while (microtaskCount < 30) await microtaskCount++;
    });
    await consumers[name](source);
    console.log(name, microtaskCount);
    await new Promise(setImmediate);
  }
}

main();
