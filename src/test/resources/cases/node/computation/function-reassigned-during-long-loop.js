function weigh(n) {
  return n & 3;
}
let total = 0;
for (let i = 0; i < 3e7; i++) {
  total += weigh(i) + Math.abs(-1);
  if (i === 1e7) weigh = (n) => (n % 2 ? 0.5 : -0);
  if (i === 2e7) Math.abs = (n) => n;
}
console.log(total);
