const slow = new Promise((resolve) => {
  setTimeout(resolve, 300, 'slow');
});
const broken = new Promise((_, reject) => {
  setTimeout(reject, 100, 'broken');
});
const both = [slow, broken];

Promise.all(both).catch(function giveUp(why) {
  console.log('all:', why);
});
Promise.allSettled(both)
  .then(function report([a, b]) {
    console.log(a.status, b.status);
  });

/* lesson
title: all and allSettled
goal: One promise fails at 100 ms and one succeeds at 300 ms. When does each combinator answer?
takeaway: `all` gives up at the first rejection. `allSettled` waits for every promise. Neither cancels anything.
title.ko: all과 allSettled
goal.ko: 하나는 100ms에 실패하고 하나는 300ms에 성공합니다. 두 함수는 각각 언제 답할까요?
takeaway.ko: `all`은 첫 거부에서 포기하고 `allSettled`는 모두를 기다립니다. 어느 쪽도 작업을 취소하지는 않습니다.
*/
