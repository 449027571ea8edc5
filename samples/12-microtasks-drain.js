setTimeout(function first() {
  console.log('task 1');
  queueMicrotask(function outer() {
    console.log('microtask 1');
    queueMicrotask(function inner() {
      console.log('microtask 2');
    });
  });
}, 0);

setTimeout(function second() {
  console.log('task 2');
}, 0);

/* lesson
title: One task, all microtasks
goal: `second` is already waiting when the microtasks are queued. How many get ahead of it?
takeaway: After every task the microtask queue is emptied, even of microtasks that were added meanwhile.
title.ko: 태스크 하나, 마이크로태스크 전부
goal.ko: 마이크로태스크가 생길 때 `second`는 이미 기다리고 있습니다. 몇 개가 앞질러 갈까요?
takeaway.ko: 태스크가 끝날 때마다 마이크로태스크 큐를 끝까지 비웁니다. 도중에 추가된 것도 포함됩니다.
*/
