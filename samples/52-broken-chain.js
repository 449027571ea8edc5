function getOrders(user) {
  return new Promise((resolve) => {
    setTimeout(resolve, 100, [user, 'tea']);
  });
}

Promise.resolve('ada')
  .then((user) => {
    getOrders(user);
  })
  .then((orders) => {
    console.log('orders:', orders);
  });

/* lesson
title: The broken chain
goal: The second `then` should print the orders. What does it get, and when?
takeaway: A chain waits only for a promise that the callback returns. With braces, write `return`.
title.ko: 끊어진 체인
goal.ko: 두 번째 `then`은 주문을 출력해야 합니다. 무엇을, 언제 받을까요?
takeaway.ko: 체인은 콜백이 반환한 프로미스만 기다립니다. 중괄호를 썼다면 `return`을 적으세요.
*/
