// Each looks like a loop that only calculates, and is not.
let calls = 0, total = 0;
const abs = Math.abs;
Math.abs = (x) => (calls++, abs(x));
for (let i = 0; i < 5000; i++) total += Math.abs(i);
console.log(calls, total);

const limit = { get data() { calls++; return 5000; } };
for (let i = 0; i < limit.data; i++) total++;
console.log(calls, total);

let x = 1;
for (let i = 0; i < 5000; i++) { const x = i * 2; total += x; }
console.log(total);

let a = 0, b = 1;
for (let i = 0; i < 5000; i++) { a = (a + b) % 97; b = (b + a) % 89; }
console.log(a, b);

let text = '', same = 0;
for (let i = 0; i < 5000; i++) { text += i * 2; same = i == 7; }
console.log(text.length, same);

const list = [];
list.length = 5000;
for (let i = 0; i < list.length; i++) { list.length -= 1; }
console.log(list.length);

let end = 9000;
for (var i = 0; i < end; i++) end = end - 1 / 2;
console.log(i, end);
