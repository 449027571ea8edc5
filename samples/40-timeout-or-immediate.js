setTimeout(function timer() {
  console.log('timer');
}, 0);

setImmediate(function immediate() {
  console.log('immediate');
});

/* lesson
title: A real race
goal: The same two calls, now in the main script. Play it, then press F to see the other order.
takeaway: In Node, 0 ms means 1 ms, which may or may not have passed when the loop starts. Never rely on this order.
title.ko: 진짜 경쟁
goal.ko: 같은 두 호출을 이번에는 메인 스크립트에서 합니다. 재생한 뒤 F를 눌러 반대 순서도 보세요.
takeaway.ko: Node에서 0ms는 1ms이고, 루프가 시작될 때 지났을 수도 아닐 수도 있습니다. 이 순서에 기대면 안 됩니다.
*/
