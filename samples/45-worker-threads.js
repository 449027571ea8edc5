const { Worker, isMainThread, parentPort } =
  require('node:worker_threads');
if (isMainThread) {
  const worker = new Worker(__filename);
  worker.on('message', function hear(text) {
    console.log(text);
  });
  setTimeout(function meanwhile() {
    console.log('the main thread is free');
  }, 200);
} else {
  const end = Date.now() + 500;
  while (Date.now() < end) {}
  parentPort.postMessage('done');
}

/* lesson
title: Worker threads
goal: The pool cannot run your own JavaScript. See where this busy loop runs instead.
takeaway: A worker runs JavaScript on a thread and a loop of its own. The main loop stays free, and gets a message.
title.ko: 워커 스레드
goal.ko: 스레드 풀은 직접 쓴 JavaScript를 실행하지 못합니다. 이 반복문은 대신 어디서 도는지 보세요.
takeaway.ko: 워커는 자기 스레드와 루프에서 JavaScript를 실행합니다. 메인 루프는 막히지 않고 메시지만 받습니다.
*/
