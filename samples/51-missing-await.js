async function isAdmin(name) {
  await null;
  return name === 'ada';
}

async function openVault(name) {
  if (isAdmin(name)) {
    console.log('welcome,', name);
  } else {
    console.log('go away,', name);
  }
}
openVault('eve');

/* lesson
title: Everyone is an admin
goal: Only Ada may open the vault. Why does Eve get in?
takeaway: An async function returns a promise, and every promise is truthy. `await` it to get the answer.
title.ko: 모두가 관리자
goal.ko: 금고는 Ada만 열 수 있습니다. 그런데 왜 Eve가 들어갈까요?
takeaway.ko: async 함수는 프로미스를 반환하고, 프로미스는 언제나 참입니다. 결과를 얻으려면 `await`하세요.
*/
