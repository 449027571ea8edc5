async function load() {
  const response = await fetch('/user');
  console.log('status', response.status);
  const user = await response.json();
  console.log('hello', user.name);
}
load();

setTimeout(function meanwhile() {
  console.log('the page is still alive');
}, 100);

// loopscope: fetch /user 200 after 300ms {"name":"Ada"}

/* lesson
title: Fetching data
goal: The server takes 300 ms. Where is `load` in the meantime, and what brings it back?
takeaway: The browser waits for the network. A task then fulfils the promise, and a microtask resumes your function.
title.ko: 데이터 가져오기
goal.ko: 서버는 300ms가 걸립니다. 그동안 `load`는 어디에 있고, 무엇이 다시 불러올까요?
takeaway.ko: 네트워크는 브라우저가 기다립니다. 응답이 오면 태스크가 프로미스를 이행하고 마이크로태스크가 함수를 재개합니다.
*/
