// loopscope: fetch /slow.js 200 after 600ms console.log('slow');
// loopscope: fetch /missing.js 404
// loopscope: fetch /async.js 200 after 300ms console.log('async');
// loopscope: file module.js "console.log('module');"
function insertScript(properties) {
  const script = Object.assign(document.createElement('script'), properties);
  script.onload = script.onerror = (event) => console.log(event.type, script.async);
  document.head.append(script);
}
console.log(document.currentScript.async, document.createElement('script').async);
insertScript({ src: '/slow.js', async: false });
insertScript({ src: '/missing.js', async: false });
insertScript({ src: '/module.js', type: 'module', async: false });
insertScript({ src: '/async.js' });
addEventListener('load', () => console.log('window load'));
