const sleep = (delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs));

const readyTime = Date.now() + 200;
async function getStatus(jobId) {
  await sleep(30);
  return { jobId, isDone: Date.now() > readyTime };
}
async function main() {
  const samples = [];
  for (let i = 0; i < 3; i++) {
    samples.push(await getStatus(1));
  }
  let status = await getStatus(1);
  while (!status.isDone) {
    status = await getStatus(1);
  }
  console.log(samples.length, status);
}
main();
