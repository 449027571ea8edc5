const start = Date.now();
const elapsed = () => Date.now() - start;

setTimeout(function ring() {
  console.log('late?', elapsed() >= 500);
}, 100);

const end = start + 500;
while (Date.now() < end) {}
console.log('work done');

/* lesson
title: A delay is a minimum
goal: The timer asks for 100 ms, but the script is busy for 500 ms. When does `ring` run?
takeaway: A delay says when a callback may join the queue. It still has to wait for the stack to empty.
title.ko: 지연 시간은 최솟값
goal.ko: 타이머는 100ms를 요청했지만 스크립트가 500ms 동안 바쁩니다. `ring`은 언제 실행될까요?
takeaway.ko: 지연 시간은 콜백이 큐에 들어갈 수 있는 때일 뿐입니다. 실행되려면 스택이 빌 때까지 기다려야 합니다.
*/
