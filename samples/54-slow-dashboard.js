function load(name) {
  return new Promise((resolve) => {
    setTimeout(resolve, 300, name);
  });
}

async function showDashboard() {
  const user = await load('user');
  const news = await load('news');
  const mail = await load('mail');
  console.log(user, news, mail);
}
showDashboard();

/* lesson
title: The slow dashboard
goal: Each part loads in 300 ms. How long does the dashboard take, and how long does it need?
takeaway: Each `await` delays the start of the next load. Start independent work together, with `Promise.all`.
title.ko: 느린 대시보드
goal.ko: 각 부분은 300 ms면 불러옵니다. 대시보드는 얼마나 걸리고, 실제로 필요한 시간은 얼마일까요?
takeaway.ko: `await`마다 다음 작업의 시작이 늦어집니다. 서로 무관한 작업은 `Promise.all`로 함께 시작하세요.
*/
