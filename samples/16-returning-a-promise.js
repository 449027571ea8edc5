Promise.resolve()
  .then(function a1() {
    console.log('a1');
    return Promise.resolve();
  })
  .then(function a2() { console.log('a2'); });

Promise.resolve()
  .then(function b1() { console.log('b1'); })
  .then(function b2() { console.log('b2'); })
  .then(function b3() { console.log('b3'); })
  .then(function b4() { console.log('b4'); });

/* lesson
title: Returning a promise
goal: Now `a1` returns a promise. Use the `b` chain to count how much later `a2` runs.
takeaway: Adopting a returned promise takes two hidden microtasks, even if it is already fulfilled.
title.ko: 프로미스를 반환하면
goal.ko: 이번에는 `a1`이 프로미스를 반환합니다. `a2`가 얼마나 늦어지는지 `b` 체인으로 세어 보세요.
takeaway.ko: 반환된 프로미스를 따르는 데는 숨은 마이크로태스크 두 개가 듭니다. 이미 이행된 프로미스여도 그렇습니다.
*/
