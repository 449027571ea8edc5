setTimeout(function first() {
  console.log('timer 1');
  setImmediate(function immediate() {
    console.log('immediate');
  });
  process.nextTick(function tick() {
    console.log('tick');
  });
}, 100);

setTimeout(function second() {
  console.log('timer 2');
}, 100);
const end = Date.now() + 150;
while (Date.now() < end) {}

/* lesson
title: The timers phase
goal: The last two lines keep Node busy until both timers are due. What can get in between the two?
takeaway: Node's loop goes round in phases. Ticks run after every callback; an immediate waits for its own phase.
title.ko: 타이머 단계
goal.ko: 마지막 두 줄 때문에 두 타이머가 함께 시간이 됩니다. 그 사이에 무엇이 끼어들 수 있을까요?
takeaway.ko: Node의 루프는 단계를 차례로 돕니다. 틱은 콜백이 끝날 때마다 실행되고, immediate는 자기 단계를 기다립니다.
*/
