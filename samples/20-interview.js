async function inner() { console.log('A'); }
async function outer() {
  await inner();
  console.log('B');
}
setTimeout(function timer() {
  console.log('C');
}, 0);
outer();
new Promise(function executor(resolve) {
  console.log('D');
  resolve();
}).then(function after() {
  console.log('E');
});

/* lesson
title: The interview question
goal: You know every rule by now. Press P, and put the five letters in order before you play it.
takeaway: Sort the lines into three groups: the script (A, D), microtasks as queued (B, E), and then tasks (C).
title.ko: 면접 문제
goal.ko: 규칙은 모두 배웠습니다. 재생하기 전에 P를 눌러 다섯 글자의 순서를 맞혀 보세요.
takeaway.ko: 세 묶음으로 나누면 됩니다. 스크립트(A, D), 큐에 들어간 순서대로 마이크로태스크(B, E), 그다음 태스크(C)입니다.
*/
