const sleep = (delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs));

async function getUser(id) {
  await sleep(50);
  return { id, name: `user ${id}`, active: id % 2 === 1 };
}

class TaskQueue {
  tasks = [];
  activeCount = 0;
  async add(task) {
    this.tasks.push(task);
    this.runNext();
    console.log('active', this.activeCount);
  }
  async runNext() {
    if (this.activeCount === 2 || this.tasks.length === 0) return;
    this.activeCount++;
    const task = this.tasks.shift();
    try {
      console.log(await task());
    } finally {
      this.activeCount--;
      this.runNext();
    }
  }
}
const queue = new TaskQueue();
[1, 2, 3].forEach((id) => queue.add(() => getUser(id)));
