for (var i = 0; i < 2; i++) {
  setTimeout(function withVar() {
    console.log('var', i);
  }, 0);
}

for (let j = 0; j < 2; j++) {
  setTimeout(function withLet() {
    console.log('let', j);
  }, 0);
}

/* lesson
title: Timers in a loop
goal: The two loops differ only in `var` and `let`. Which numbers do they print?
takeaway: The callbacks run after the loops have ended. `var` is one shared variable; `let` makes one per round.
title.ko: 반복문 속 타이머
goal.ko: 두 반복문은 `var`와 `let`만 다릅니다. 각각 어떤 숫자를 출력할까요?
takeaway.ko: 콜백은 반복문이 끝난 뒤에 실행됩니다. `var`는 변수 하나를 함께 쓰고, `let`은 반복마다 새로 만듭니다.
*/
