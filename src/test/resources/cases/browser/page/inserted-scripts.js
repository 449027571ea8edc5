// loopscope: file lib.js "function greet() { console.log('hello'); } queueMicrotask(() => console.log('microtask'));"
function loadScript(src, done) {
  const script = document.createElement('script');
  script.src = src;
  script.onload = () => done('loaded');
  script.onerror = () => done('failed');
  document.head.append(script);
}
loadScript('lib.js', (result) => { console.log(result); greet(); loadScript('none.js', console.log); });
console.log(typeof greet);
document.body.append(Object.assign(document.createElement('script'), { textContent: 'console.log("at once")' }));
console.log('end');
