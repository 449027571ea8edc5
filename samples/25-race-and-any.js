const slow = new Promise((resolve) => {
  setTimeout(resolve, 300, 'slow');
});
const broken = new Promise((_, reject) => {
  setTimeout(reject, 100, 'broken');
});
const both = [slow, broken];

Promise.race(both).catch(function lost(why) {
  console.log('race:', why);
});
Promise.any(both).then(function won(value) {
  console.log('any:', value);
});

/* lesson
title: race and any
goal: The same two promises. Which one does `race` pick, and which does `any`?
takeaway: `race` takes the first to settle, even a failure. `any` waits for the first success.
title.ko: race와 any
goal.ko: 같은 두 프로미스입니다. `race`와 `any`는 각각 어느 쪽을 고를까요?
takeaway.ko: `race`는 실패라도 가장 먼저 확정된 것을 따릅니다. `any`는 첫 성공을 기다립니다.
*/
