async function charge(amount) {
  await null;
  if (amount > 100) throw Error('declined');
}

async function pay(amount) {
  try {
    return charge(amount);
  } catch (error) {
    console.log('please try another card');
  }
}
pay(250).then(() => console.log('done'));

/* lesson
title: The error that escapes
goal: The call is inside `try`. Why does `catch` never run?
takeaway: `try` catches a rejection only at an `await`. Write `return await` inside it.
title.ko: 빠져나간 오류
goal.ko: 호출은 `try` 안에 있습니다. 그런데 왜 `catch`가 실행되지 않을까요?
takeaway.ko: `try`는 `await`한 거부만 잡습니다. 그 안에서는 `return await`를 쓰세요.
*/
