addEventListener('load', () => console.log('load'));
setTimeout(() => console.log('timer'));
console.log(document.readyState);
