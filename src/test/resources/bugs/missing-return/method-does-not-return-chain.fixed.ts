const sleep = (delayMs: number) => new Promise((resolve) => setTimeout(resolve, delayMs));

async function getUser(id) {
  await sleep(50);
  return { id, name: `user ${id}`, active: id % 2 === 1 };
}

class UserService {
  getName(id: number): any {
    return getUser(id).then((user) => user.name);
  }
}

async function main(): Promise<void> {
  const name = await new UserService().getName(1);
  console.log('name:', name);
}

main();
