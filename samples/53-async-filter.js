const stock = { tea: 3, milk: 0 };

async function inStock(item) {
  await null;
  return stock[item] > 0;
}

const items = ['tea', 'milk'];
const available = items.filter(inStock);
console.log(available.join(' and '));

/* lesson
title: The filter that keeps everything
goal: The milk is sold out. Why is it still on the list?
takeaway: `filter` tests the promise, not its value. Get the answers first, with `Promise.all` and `map`.
title.ko: 아무것도 거르지 않는 필터
goal.ko: 우유는 품절입니다. 그런데 왜 목록에 남아 있을까요?
takeaway.ko: `filter`는 값이 아니라 프로미스를 검사합니다. `Promise.all`과 `map`으로 결과부터 구하세요.
*/
