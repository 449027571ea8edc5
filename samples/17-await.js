async function brew() {
  console.log('before await');
  await null;
  console.log('after await');
}

console.log('start');
brew();
console.log('end');

/* lesson
chapter: async and await
title: What await does
goal: Follow `brew` as it reaches `await`. Does the whole program stop there?
takeaway: An async function runs at once up to `await`, then leaves the stack. The rest comes back as a microtask.
chapter.ko: async와 await
title.ko: await가 하는 일
goal.ko: `brew`가 `await`에 닿는 순간을 보세요. 프로그램 전체가 거기서 멈출까요?
takeaway.ko: async 함수는 `await`까지 바로 실행된 뒤 스택을 떠납니다. 남은 부분은 마이크로태스크로 돌아옵니다.
*/
