function makeCounter() {
  let count = 0;
  return function next() {
    count += 1;
    return count;
  };
}

const a = makeCounter();
const b = makeCounter();
console.log(a(), a(), b());

/* lesson
title: Execution contexts
goal: Follow `count` in the Variables tab. Do `a` and `b` share it?
takeaway: Each call gets its own variables. A closure keeps them alive after the frame has left the stack.
tab: variables
title.ko: 실행 컨텍스트
goal.ko: 변수 탭에서 `count`를 따라가 보세요. `a`와 `b`는 같은 변수를 쓸까요?
takeaway.ko: 호출마다 자기만의 변수가 생깁니다. 클로저는 프레임이 스택을 떠난 뒤에도 그 변수를 간직합니다.
*/
