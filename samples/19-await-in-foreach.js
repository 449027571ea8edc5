async function save(name) {
  await null;
  console.log('saved', name);
}

async function main() {
  ['a', 'b'].forEach(save);
  console.log('forEach is over');

  for (const name of ['c', 'd']) {
    await save(name);
  }
  console.log('for is over');
}
main();

/* lesson
title: forEach does not wait
goal: Two loops call `save`. Which of them is over before anything has been saved?
takeaway: `forEach` throws away the promises that its callback returns. To wait, use `for…of` with `await`.
title.ko: forEach는 기다리지 않는다
goal.ko: 두 반복문이 `save`를 호출합니다. 아무것도 저장되기 전에 끝나는 쪽은 어느 것일까요?
takeaway.ko: `forEach`는 콜백이 반환한 프로미스를 버립니다. 기다리려면 `for…of` 안에서 `await`를 쓰세요.
*/
