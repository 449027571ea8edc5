let sum = 0;
for (let i = 0; i < 3e8; i++) { sum += i; }
console.log(sum);
let n = 1e9, count = 0;
while (n--) count++;
console.log(n, count);
var k = 0;
while (++k <= 5 * 10 ** 8);
console.log(k);
function work(limit) {
  let total = 0.5, j;
  for (j = limit; j > 0; j -= 3) {
    // nothing but adding
    total = total + 0.1;
  }
  return [total, j];
}
console.log(work(1e7).join());
let inner = 0;
for (let a = 0; a < 3; a++) for (let b = 0; b < 1e8; b += 2) inner += b;
console.log(inner);
let first = 0, x = 0;
while (x < 50000) { x++; first += x; }
console.log(first, x);
let text = '';
for (let i = 0; i < 5000; i++) text += 1;
console.log(text.length);
let moving = 5000, steps = 0;
for (let i = 0; i < moving; i++) { moving--; steps++; }
console.log(steps);
let polls = 0;
const gate = { get open() { return ++polls > 5000; } };
while (!gate.open);
console.log(polls);
