// loopscope: file theme.css "body { color: rgb(1, 2, 3); }"
const link = document.head.appendChild(document.createElement('link'));
link.rel = 'stylesheet';
link.href = 'theme.css';
console.log(getComputedStyle(document.body).color);
link.onload = () => {
  console.log(getComputedStyle(document.body).color);
  link.remove();
  console.log(getComputedStyle(document.body).color);
};
