async function fail(why) {
  throw new Error(why);
}

async function main() {
  try {
    fail('not awaited');
    await fail('awaited');
  } catch (error) {
    console.log('caught', error.message);
  }
}
main();

/* lesson
title: A forgotten await
goal: Both calls fail inside the same `try`. Which error does the `catch` get?
takeaway: Only `await` turns a rejection into a throw. One that nobody handles is reported later as uncaught.
title.ko: 빠뜨린 await
goal.ko: 두 호출 모두 같은 `try` 안에서 실패합니다. `catch`는 어느 오류를 받을까요?
takeaway.ko: 거부를 예외로 바꾸는 것은 `await`뿐입니다. 아무도 처리하지 않은 거부는 나중에 잡히지 않은 오류로 보고됩니다.
*/
