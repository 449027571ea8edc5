import pLimit from 'p-limit';
const limit = pLimit(2);
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const jobs = [150, 50, 50, 20].map((ms, index) => limit(async () => {
  console.log('start', index, limit.activeCount, limit.pendingCount);
  await sleep(ms);
  console.log('end', index);
  return index;
}));
console.log('queued', limit.activeCount, limit.pendingCount);
console.log(await Promise.all(jobs));
