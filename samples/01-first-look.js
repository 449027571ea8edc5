console.log('start');

setTimeout(function ring() {
  console.log('after 1 s');
}, 1000);

setTimeout(function soon() {
  console.log('after 0 s');
}, 0);

Promise.resolve().then(function tidy() {
  console.log('promise');
});

console.log('end');

/* lesson
chapter: The call stack
title: A first look
goal: Guess the order of the five lines. Then press Space to play, or → to go one step at a time.
takeaway: The script runs to its end first. Promise callbacks come next, and then timers, each when it is due.
chapter.ko: 콜 스택
title.ko: 첫 만남
goal.ko: 다섯 줄이 출력될 순서를 짐작해 보세요. Space로 재생하고 →로 한 단계씩 갈 수 있습니다.
takeaway.ko: 스크립트가 먼저 끝까지 실행됩니다. 다음은 프로미스 콜백이고, 타이머는 그 뒤에 시간이 되는 대로 실행됩니다.
*/
