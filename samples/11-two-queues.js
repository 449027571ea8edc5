setTimeout(function ring() {
  console.log('task');
}, 0);

queueMicrotask(function tidy() {
  console.log('microtask');
});

console.log('script');

/* lesson
chapter: Promises and microtasks
title: Two queues
goal: The task is queued first and the microtask second. Which one runs first?
takeaway: As soon as the stack is empty, microtasks run. The next task has to wait for them.
chapter.ko: 프로미스와 마이크로태스크
title.ko: 두 개의 큐
goal.ko: 태스크가 먼저, 마이크로태스크가 나중에 큐에 들어갑니다. 어느 쪽이 먼저 실행될까요?
takeaway.ko: 스택이 비면 곧바로 마이크로태스크가 실행됩니다. 다음 태스크는 그것이 끝나기를 기다립니다.
*/
