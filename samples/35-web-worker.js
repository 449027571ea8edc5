const code = new Blob([`
  const end = Date.now() + 500;
  while (Date.now() < end) {}
  postMessage('worker is done');
`]);
const url = URL.createObjectURL(code);

new Worker(url).onmessage = function hear(e) {
  console.log(e.data);
};
setTimeout(function meanwhile() {
  console.log('the page is free');
}, 200);

/* lesson
title: A web worker
goal: A busy loop runs for 500 ms, this time in a worker. Is the page's timer late?
takeaway: A worker has its own thread, stack and loop. Its messages reach the page as tasks.
title.ko: 웹 워커
goal.ko: 500ms 동안 도는 반복문을 이번에는 워커에서 실행합니다. 페이지의 타이머가 늦어질까요?
takeaway.ko: 워커에는 자기만의 스레드, 스택, 루프가 있습니다. 워커의 메시지는 태스크로 페이지에 도착합니다.
*/
