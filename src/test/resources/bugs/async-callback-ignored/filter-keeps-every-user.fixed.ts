const sleep = (delayMs: number) => new Promise((resolve) => setTimeout(resolve, delayMs));

async function getUser(id) {
  await sleep(50);
  return { id, name: `user ${id}`, active: id % 2 === 1 };
}

async function findActiveIds(ids: number[]): Promise<number[]> {
  const users = await Promise.all(ids.map((id) => getUser(id)));
  return ids.filter((id, index) => users[index].active);
}

findActiveIds([1, 2, 3]).then((ids) => console.log(ids));
