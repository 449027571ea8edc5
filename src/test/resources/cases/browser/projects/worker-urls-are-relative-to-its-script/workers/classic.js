importScripts('helper.js');
fetch('input.txt')
  .then((response) => response.text())
  .then((text) => postMessage(shout(text)));
