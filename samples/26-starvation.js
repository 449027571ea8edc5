setTimeout(function ring() {
  console.log('timer, at last');
}, 0);

let rounds = 0;
function again() {
  rounds += 1;
  console.log('microtask', rounds);
  if (rounds < 4) queueMicrotask(again);
}
queueMicrotask(again);

/* lesson
chapter: Rendering and staying responsive
title: Starvation
goal: A microtask keeps queueing itself. When does the timer get its turn? Try it without the `if`.
takeaway: While microtasks keep coming, no task runs and nothing is painted. An endless line of them freezes the page.
chapter.ko: 렌더링과 반응성
title.ko: 기아 상태
goal.ko: 마이크로태스크가 자신을 계속 큐에 넣습니다. 타이머 차례는 언제 올까요? `if` 없이도 해 보세요.
takeaway.ko: 마이크로태스크가 이어지는 동안에는 태스크도 화면 그리기도 없습니다. 끝없이 이어지면 페이지가 멈춥니다.
*/
