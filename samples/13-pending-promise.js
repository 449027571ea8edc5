const meal = new Promise(function cook(done) {
  console.log('cooking');
  setTimeout(function bell() {
    done('soup');
    console.log('bell');
  }, 500);
});

meal.then(function eat(dish) {
  console.log('eating', dish);
});

console.log('waiting');

/* lesson
title: A pending promise
goal: Find out when `cook` runs, and where `eat` stays until the soup is done.
takeaway: `new Promise` runs its function at once. A `then` callback waits on the promise, and is queued when it settles.
title.ko: 대기 중인 프로미스
goal.ko: `cook`은 언제 실행되는지, 수프가 될 때까지 `eat`는 어디에 있는지 찾아보세요.
takeaway.ko: `new Promise`는 함수를 바로 실행합니다. `then` 콜백은 프로미스에서 기다리다가 확정될 때 큐에 들어갑니다.
*/
