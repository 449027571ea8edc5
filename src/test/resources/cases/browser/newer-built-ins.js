console.log(typeof Graal, typeof load, typeof arguments, typeof Java, typeof Polyglot, typeof String.dedent);
console.log([...new Set([1, 2]).union(new Set([3]))].join(), [1, 2, 3].values().drop(1).map((n) => n * 2).toArray().join(), RegExp.escape('a.b'));
console.log(new Intl.DateTimeFormat('en-US', { timeStyle: 'medium' }).format() === new Date().toLocaleTimeString('en-US'), new Intl.DateTimeFormat('en-US').formatToParts().map((part) => part.value).join('') === new Date().toLocaleDateString('en-US'));
Promise.try(() => console.log('try')).then(() => console.log('tried'));
Array.fromAsync([1, Promise.resolve(2)]).then((items) => console.log('fromAsync', items.join()));
let chain = Promise.resolve();
for (let tick = 1; tick <= 10; tick++) chain = chain.then(() => console.log(tick));
