document.addEventListener('DOMContentLoaded', () => console.log('ready'));
onload = () => console.log('load');
setTimeout(() => { console.log('timer', document.readyState); setTimeout(() => console.log('next timer')); });
setTimeout(() => console.log('late timer'), 20);
