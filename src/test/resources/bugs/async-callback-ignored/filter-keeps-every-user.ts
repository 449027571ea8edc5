const sleep = (delayMs: number) => new Promise((resolve) => setTimeout(resolve, delayMs));

async function getUser(id) {
  await sleep(50);
  return { id, name: `user ${id}`, active: id % 2 === 1 };
}

async function findActiveIds(ids: number[]): Promise<number[]> {
  return ids.filter(async (id) => (await getUser(id)).active); // BUG
}

findActiveIds([1, 2, 3]).then((ids) => console.log(ids));
