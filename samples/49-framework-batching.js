let count = 0, pending = null;
function render() {
  pending = null;
  document.body.textContent = count;
  console.log('render', count);
}
function setCount(value) {
  count = value;
  pending ??= Promise.resolve().then(render);
}
setCount(1);
setCount(2);
setCount(3);
pending.then(() => console.log('next tick'));
console.log('count is', count);

/* lesson
title: A framework's batching
goal: `setCount` schedules a render as Vue does, and is called three times. How often does `render` run, and when?
takeaway: State changes at once, but one microtask renders all the changes. `nextTick` waits for that microtask.
title.ko: 프레임워크의 일괄 처리
goal.ko: `setCount`는 Vue처럼 렌더링을 예약하며 세 번 호출됩니다. `render`는 언제, 몇 번 실행될까요?
takeaway.ko: 상태는 즉시 바뀌지만 렌더링은 마이크로태스크 하나가 모아서 합니다. `nextTick`은 그 마이크로태스크를 기다립니다.
*/
