const sleep = (delayMs: number) => new Promise((resolve) => setTimeout(resolve, delayMs));

async function getUser(id) {
  await sleep(50);
  return { id, name: `user ${id}`, active: id % 2 === 1 };
}

class Client {
  private readonly ready: Promise<{ name: string }>;
  constructor() {
    this.ready = getUser(1);
  }
  async getName(): Promise<string> {
    return (await this.ready).name;
  }
}
new Client();
new Client().getName().then(console.log);
