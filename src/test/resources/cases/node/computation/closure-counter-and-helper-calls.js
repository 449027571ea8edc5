const createCounter = () => {
  let count = 0;
  return { increment: (step = 1) => (count += step), add: (step) => (count += step), read: () => count };
};
const { add, read } = createCounter();
function gcd(a, b) {
  while (b) {
    const remainder = a % b;
    a = b;
    b = remainder;
  }
  return a;
}
setTimeout(() => console.log('timer', read()));
for (var i = 1; i <= 1500; i++) for (var j = 1; j <= 1500; j++) if (gcd(i, j) === 1) add(1);
console.log(read(), i, j);
