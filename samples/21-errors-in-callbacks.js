try {
  setTimeout(function explode() {
    throw new Error('boom');
  }, 100);
} catch (error) {
  console.log('caught', error.message);
}

setTimeout(function later() {
  console.log('the loop goes on');
}, 200);

/* lesson
chapter: Errors and combinators
title: Too late to catch
goal: The timer is set inside `try`. Is its error caught? Look at the stack when it throws.
takeaway: `try` guards only what runs while it is on the stack. A task starts on an empty stack, long after.
chapter.ko: 오류와 조합 함수
title.ko: 잡기에는 늦었다
goal.ko: 타이머를 `try` 안에서 걸었습니다. 오류가 잡힐까요? 던지는 순간의 스택을 보세요.
takeaway.ko: `try`는 자신이 스택에 있는 동안 실행되는 코드만 지킵니다. 태스크는 한참 뒤에 빈 스택에서 시작합니다.
*/
