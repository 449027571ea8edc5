const cache = { ada: 36 };

function getAge(name) {
  return new Promise((resolve) => {
    if (name in cache) return cache[name];
    setTimeout(() => resolve(41), 100);
  });
}

async function main() {
  console.log('alan', await getAge('alan'));
  console.log('ada', await getAge('ada'));
}
main();

/* lesson
chapter: Find the bug
title: The missing line
goal: Two ages should be printed, and no error appears. Why does only one arrive?
takeaway: An executor's return value is ignored. Every path through it must call `resolve` or `reject`.
chapter.ko: 버그 찾기
title.ko: 사라진 한 줄
goal.ko: 나이 두 개가 출력되어야 하고 오류도 없습니다. 왜 하나만 나올까요?
takeaway.ko: executor의 반환값은 무시됩니다. 모든 경로에서 `resolve`나 `reject`를 호출해야 합니다.
*/
