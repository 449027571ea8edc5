// loopscope: fetch /user 200 {"name": "Ada"}
// loopscope: fetch /slow 200 after 900ms late
// loopscope: fetch /down fail
function watch(url, prepare = () => {}) {
  const xhr = new XMLHttpRequest();
  for (const type of ['readystatechange', 'loadstart', 'progress', 'load', 'error', 'abort', 'timeout', 'loadend']) {
    xhr.addEventListener(type, () => console.log(url, type, xhr.readyState, xhr.status));
  }
  xhr.open('GET', url);
  prepare(xhr);
  xhr.send();
  return new Promise((resolve) => (xhr.onloadend = () => setTimeout(resolve, 0, xhr)));
}
(async () => {
  console.log((await watch('/user', (xhr) => (xhr.responseType = 'json'))).response.name);
  await watch('/down');
  await watch('/slow', (xhr) => (xhr.timeout = 30));
  console.log((await watch('/slow', (xhr) => setTimeout(() => xhr.abort(), 20))).readyState);
  const sync = new XMLHttpRequest();
  try { sync.send(); } catch (e) { console.log(e.message); }
  sync.open('GET', '/user', false);
  sync.onload = () => console.log('sync load');
  sync.send();
  console.log(sync.responseText, sync.readyState === XMLHttpRequest.DONE);
})();
