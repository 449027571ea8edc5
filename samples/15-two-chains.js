Promise.resolve()
  .then(function a1() { console.log('a1'); })
  .then(function a2() { console.log('a2'); });

Promise.resolve()
  .then(function b1() { console.log('b1'); })
  .then(function b2() { console.log('b2'); });

/* lesson
title: Chains take turns
goal: Does the first chain finish before the second one starts?
takeaway: A link is queued only when the link before it is done, and it joins at the back. So chains interleave.
title.ko: 번갈아 가는 체인
goal.ko: 첫 번째 체인이 끝난 뒤에 두 번째 체인이 시작될까요?
takeaway.ko: 각 콜백은 앞 콜백이 끝나야 큐의 맨 뒤에 들어갑니다. 그래서 두 체인이 번갈아 실행됩니다.
*/
