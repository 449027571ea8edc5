let sum = 0;
for (let i = 0; i < 2e7; i++) sum += Math.sqrt(i);
console.log(sum);

for (let i = 0; i < 1e8; i++) {
  Math.sqrt(i) * Math.random();
  const unused = Math.pow(i, 2);
}

let hash = 7, last = 0, squares = 0, n = 0;
const job = { turns: 3e6 };
while (n < job.turns) {
  hash = (hash * 31 + n) % 1000003;
  n += 2;
  last = n / 4 - 1;
  squares -= n ** 2 % 7 + Math.floor(n / 3);
}
console.log(hash, last, squares, n);

let count = 0;
for (let chunk = 0; chunk < 50; chunk++) {
  do {
    count++;
  } while (count % 1e6 != 0);
}
console.log(count);

let down = 5e7;
do { count += 2; } while (--down > 0);
console.log(count, down);
