const sleep = (delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs));

async function getUser(id) {
  await sleep(50);
  return { id, name: `user ${id}`, active: id % 2 === 1 };
}

class SerialQueue {
  last = Promise.resolve();
  add(task) {
    const result = this.last.then(task);
    this.last = result.catch(() => {});
    return result;
  }
}
const queue = new SerialQueue();
async function main() {
  queue.add(() => getUser(1));
  queue.add(() => getUser(2));
  console.log(await queue.add(() => getUser(3)));
}
main();
