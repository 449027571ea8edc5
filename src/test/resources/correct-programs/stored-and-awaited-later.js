const sleep = (delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs));

async function getUser(id) {
  await sleep(50);
  return { id, name: `user ${id}`, active: id % 2 === 1 };
}

async function main() {
  const first = getUser(1);
  const second = getUser(2);
  console.log(first);
  const a = await first;
  const b = await second;
  const requests = [3, 4].map((id) => getUser(id));
  console.log(a.name, b.name, requests.length);
  for (const request of requests) {
    console.log((await request).name);
  }
}
main();
