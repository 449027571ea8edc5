Promise.reject(new Error('offline'))
  .then(function show() {
    console.log('never printed');
  })
  .catch(function recover(error) {
    console.log('caught', error.message);
    return 'cached copy';
  })
  .then(function use(data) {
    console.log('using', data);
  });

/* lesson
title: A rejection travels
goal: Follow the error down the chain. Which callbacks are skipped, and which run?
takeaway: A rejection passes each `then` until it meets a `catch`. If that returns, the chain goes on as normal.
title.ko: 거부는 전달된다
goal.ko: 체인을 따라 내려가는 오류를 보세요. 어떤 콜백은 건너뛰고 어떤 콜백은 실행될까요?
takeaway.ko: 거부는 `catch`를 만날 때까지 `then`을 지나칩니다. `catch`가 값을 반환하면 체인은 정상으로 이어집니다.
*/
