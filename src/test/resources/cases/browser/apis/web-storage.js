localStorage.setItem('user', { a: 1 });
localStorage.count = 1;
localStorage.count += 1;
console.log(localStorage.getItem('user'), localStorage.count, localStorage.getItem('none'), localStorage.none, localStorage.length);
console.log(Object.keys(localStorage).sort().join(), sessionStorage.length, localStorage.key(5), localStorage instanceof Storage);
delete localStorage.user;
console.log(JSON.stringify(localStorage));
try { localStorage.setItem('big', 'x'.repeat(6e6)); } catch (e) { console.log(e.name); }
localStorage.clear();
console.log(localStorage.length);
