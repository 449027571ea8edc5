function sleep(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end) {}
}

async function retry() {
  console.log('first try');
  await sleep(500);
  console.log('second try');
}

setTimeout(() => console.log('tick'), 50);
retry();

/* lesson
title: The late timer
goal: `tick` is due after 50 ms, while `retry` sleeps. Why does it come last?
takeaway: `await` cannot make a busy loop asynchronous. To sleep, await a promise that a timer resolves.
title.ko: 늦은 타이머
goal.ko: `tick`은 `retry`가 쉬는 동안인 50 ms 뒤에 나와야 합니다. 왜 마지막에 나올까요?
takeaway.ko: `await`를 붙여도 바쁜 루프는 비동기가 되지 않습니다. 쉬려면 타이머가 이행하는 프로미스를 기다리세요.
*/
