onpopstate = (e) => console.log('popstate', JSON.stringify(e.state), location.href);
addEventListener('hashchange', (e) => console.log('hashchange', e.oldURL, e.newURL));
setTimeout(() => {
  const before = history.length;
  history.pushState({ page: 1 }, '', '/a?x=1');
  history.pushState({ page: 2 }, '', 'b');
  history.replaceState({ page: 3 }, '');
  console.log(history.length - before, history.state.page, location.pathname, document.URL);
  location.hash = 'top';
  console.log('set', location.hash, history.state);
  Promise.resolve().then(() => console.log('microtask'));
  setTimeout(() => console.log('timer'));
}, 100);
setTimeout(() => {
  history.back();
  console.log('still', location.hash);
}, 250);
setTimeout(() => history.go(-1), 400);
setTimeout(() => {
  const link = document.createElement('a');
  link.href = '#end';
  link.click();
  console.log('clicked', location.hash);
}, 550);
