Promise.resolve().then(function then1() {
  console.log('promise 1');
  process.nextTick(function lateTick() {
    console.log('late tick');
  });
}).then(function then2() {
  console.log('promise 2');
});

process.nextTick(function tick() {
  console.log('tick');
});

/* lesson
chapter: Node's event loop
title: The nextTick queue
goal: Node has one more queue. Do ticks always get ahead of promises?
takeaway: Node empties the tick queue, then the microtask queue, and repeats. A late tick waits for the microtasks.
chapter.ko: Node의 이벤트 루프
title.ko: nextTick 큐
goal.ko: Node에는 큐가 하나 더 있습니다. 틱은 언제나 프로미스보다 먼저일까요?
takeaway.ko: Node는 틱 큐를 비우고 마이크로태스크 큐를 비우기를 반복합니다. 늦게 들어온 틱은 마이크로태스크가 끝나기를 기다립니다.
*/
