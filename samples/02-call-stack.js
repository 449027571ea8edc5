function multiply(a, b) {
  return a * b;
}

function square(n) {
  return multiply(n, n);
}

function printSquare(n) {
  console.log(square(n));
}

printSquare(4);

/* lesson
title: Calls stack up
goal: Watch how JavaScript remembers where to go back to when a function returns.
takeaway: A call puts a frame on the stack, and a return takes it off. Only the top frame runs.
title.ko: 호출은 쌓인다
goal.ko: 함수가 반환되면 어디로 돌아갈지를 JavaScript가 어떻게 기억하는지 보세요.
takeaway.ko: 호출하면 프레임이 스택에 올라가고 반환하면 내려옵니다. 실행되는 것은 맨 위 프레임뿐입니다.
*/
