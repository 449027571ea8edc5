const sleep = (ms) =>
  new Promise((wake) => setTimeout(wake, ms));

async function main() {
  await sleep(200);
  await sleep(200);
  console.log('one after the other');

  const a = sleep(200);
  const b = sleep(200);
  await a;
  await b;
  console.log('side by side');
}
main();

/* lesson
title: In turn, or together
goal: Each half waits for two timers. Watch the clock: how long does each half take?
takeaway: Work starts at the call, not at the `await`. Start both first, and 400 ms becomes 200 ms.
title.ko: 차례로, 또는 함께
goal.ko: 앞뒤 모두 타이머 두 개를 기다립니다. 시계를 보세요. 각각 얼마나 걸릴까요?
takeaway.ko: 작업은 `await`가 아니라 호출할 때 시작됩니다. 둘 다 먼저 시작하면 400ms가 200ms로 줄어듭니다.
*/
