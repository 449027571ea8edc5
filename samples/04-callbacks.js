function greet(name) {
  console.log('hello', name);
}

setTimeout(greet, 0, 'timer');
['Ann', 'Bo'].forEach(greet);

console.log('end');

/* lesson
title: Now or later?
goal: `greet` is handed over twice as a callback. Which calls happen before `end`?
takeaway: A callback is not asynchronous by itself. `forEach` calls it at once; `setTimeout` leaves it for later.
title.ko: 지금일까, 나중일까?
goal.ko: `greet`를 콜백으로 두 번 넘깁니다. `end`보다 먼저 일어나는 호출은 어느 것일까요?
takeaway.ko: 콜백이라고 다 비동기는 아닙니다. `forEach`는 바로 호출하고 `setTimeout`은 나중으로 미룹니다.
*/
