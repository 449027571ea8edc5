class Mutex {
  #locked = false;
  #waiters = [];

  acquire() {
    if (!this.#locked) {
      this.#locked = true;
      return Promise.resolve();
    }
    return new Promise((resolve) => this.#waiters.push(resolve)); // BUG
  }

  release() {
    const next = this.#waiters.shift();
    if (next) next();
    else this.#locked = false;
  }
}

const locks = { a: new Mutex(), b: new Mutex() };
const sleep = (delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs));

async function transfer(from, to) {
  const [first, second] = [from, to];
  await locks[first].acquire();
  await sleep(10);
  await locks[second].acquire();
  console.log('moved from', from, 'to', to);
  locks[second].release();
  locks[first].release();
}

Promise.all([transfer('a', 'b'), transfer('b', 'a')]).then(() => console.log('done'));
