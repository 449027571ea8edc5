// loopscope: fetch /find?q=c 200 after 60ms cars
// loopscope: fetch /find?q=cat 200 cats
let shown = 'nothing';

async function search(text) {
  const res = await fetch('/find?q=' + text);
  shown = await res.text();
}

search('c');
search('cat');
setTimeout(() => console.log(shown), 1000);

/* lesson
title: The stale response
goal: The user typed `c`, then `cat`. Which results stay on the screen?
takeaway: Responses arrive in any order, and the last one wins. Abort the old request, or ignore its response.
title.ko: 뒤늦게 온 응답
goal.ko: 사용자가 `c`에 이어 `cat`을 입력했습니다. 화면에는 어느 결과가 남을까요?
takeaway.ko: 응답은 어떤 순서로든 도착하고 마지막 응답이 남습니다. 이전 요청을 취소하거나 그 응답을 무시하세요.
*/
