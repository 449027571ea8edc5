setTimeout(function pasta() {
  console.log('pasta is ready');
}, 800);

setTimeout(function egg() {
  console.log('egg is ready');
}, 300);

console.log('lay the table');

/* lesson
chapter: Timers and tasks
title: Who does the waiting?
goal: JavaScript does one thing at a time. See how two timers can still count down together.
takeaway: The browser does the waiting. A due timer's callback joins the task queue, and the loop runs it from there.
chapter.ko: 타이머와 태스크
title.ko: 기다리는 것은 누구일까?
goal.ko: JavaScript는 한 번에 한 가지만 합니다. 그런데도 두 타이머가 함께 흘러가는 것을 보세요.
takeaway.ko: 기다리는 일은 브라우저가 합니다. 시간이 된 콜백은 태스크 큐에 들어가고, 루프가 꺼내 실행합니다.
*/
