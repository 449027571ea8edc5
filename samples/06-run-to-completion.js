let door = 'shut';

setTimeout(function open() {
  door = 'open';
  console.log('timer:', door);
}, 0);

for (let i = 1; i <= 3; i++) {
  console.log('knock', i, door);
}

/* lesson
title: Run to completion
goal: `open` is ready from the start. Can it slip in between two knocks?
takeaway: Nothing interrupts running code. The loop takes the next task only when the stack is empty.
title.ko: 끝까지 실행
goal.ko: `open`은 처음부터 준비되어 있습니다. 노크와 노크 사이에 끼어들 수 있을까요?
takeaway.ko: 실행 중인 코드에는 아무것도 끼어들지 못합니다. 루프는 스택이 비어야 다음 태스크를 꺼냅니다.
*/
