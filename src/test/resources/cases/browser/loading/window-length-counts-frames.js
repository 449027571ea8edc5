console.log(window.length, frames[0]);
const frame = document.body.appendChild(document.createElement('iframe'));
console.log(window.length, frames[0] === window[0], frames[1], frames[0] === frame.contentWindow);
frame.remove();
console.log(frames.length, frame.contentWindow);
var length = 7;
console.log(length);
