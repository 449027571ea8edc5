const numbers = Array.from({ length: 2000000 }, (_, index) => index);
let power;
const operations = {
  shift() {
    for (let i = 0; i < 30; i++) numbers.shift();
  },
  unshift() {
    for (let i = 0; i < 30; i++) numbers.unshift(i);
  },
  splice() {
    for (let i = 0; i < 30; i++) numbers.splice(1, 1);
  },
  some: () => numbers.some(Number.isNaN),
  every: () => numbers.every(Number.isInteger),
  spread() {
    const copy = [...numbers];
    return copy.length;
  },
  spreadResult: () => [...numbers],
  factorial() {
    let product = 1n;
    for (let i = 1n; i <= 6000n; i++) product *= i;
  },
  power: () => (power = 3n ** 600000n),
  digits: () => (power >> 700000n).toString(),
  small: () => [...[1, 2]].shift() + Number(2n ** 64n),
};
for (const [name, operation] of Object.entries(operations)) {
  const startMs = performance.now();
  operation();
  console.log(name, performance.now() - startMs > 2);
}
