Promise.resolve(2)
  .then(function double(n) {
    return n * 2;
  })
  .then(function addOne(n) {
    return n + 1;
  })
  .then(function show(n) {
    console.log(n);
  });

/* lesson
title: A chain
goal: There are three callbacks. How many are in the queue at once? Watch the Promises tab.
takeaway: Each `then` makes a new promise. What its callback returns fulfils that promise and queues the next link.
tab: promises
title.ko: 프로미스 체인
goal.ko: 콜백은 셋입니다. 큐에는 한 번에 몇 개가 들어 있을까요? 프로미스 탭을 보세요.
takeaway.ko: `then`은 매번 새 프로미스를 만듭니다. 콜백이 반환한 값으로 그 프로미스가 이행되면 다음 콜백이 큐에 들어갑니다.
*/
