setInterval(function heartbeat() {
  console.log('beat');
}, 200).unref();

setTimeout(function job() {
  console.log('job done');
}, 500);

process.on('exit', function bye() {
  console.log('exit');
});

/* lesson
title: What keeps Node alive
goal: Nobody clears the interval. Does the process run for ever?
takeaway: The loop turns while a referenced timer, request or socket is left. After `unref`, a timer does not count.
title.ko: Node를 살려 두는 것
goal.ko: 인터벌을 아무도 해제하지 않습니다. 프로세스는 영원히 실행될까요?
takeaway.ko: 루프는 참조된 타이머, 요청, 소켓이 남아 있는 동안 돕니다. `unref`한 타이머는 세지 않습니다.
*/
