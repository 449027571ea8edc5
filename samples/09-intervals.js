let left = 3;

const id = setInterval(function tick() {
  console.log(left);
  left -= 1;
  if (left === 0) {
    clearInterval(id);
    console.log('lift-off');
  }
}, 200);

/* lesson
title: Intervals
goal: Watch one interval send task after task to the queue. What makes it stop?
takeaway: An interval stays with the browser and queues a new task each time, until you clear it.
title.ko: 인터벌
goal.ko: 인터벌 하나가 태스크를 계속 큐로 보내는 것을 보세요. 무엇이 이를 멈출까요?
takeaway.ko: 인터벌은 해제할 때까지 브라우저에 남아 매번 새 태스크를 큐에 넣습니다.
*/
