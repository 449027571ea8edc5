let sum = 0;
for (let i = 0; i < 3e8; i++) {
  sum += 2;
  if (i % 1e8 === 0) {
    console.log(`at ${i}`, sum);
    sum = 1;
  }
}
console.log(sum);

let n = 0;
while (n < 2e8) {
  n++;
  if (n % 50_000_000 == 0) console.log(`${n} done`)
}

for (let i = 1; i < 1e8; i++) if (i % 4e7 === 0) console.log(i);

let odd = 0;
for (let i = 0; i < 9000; i++) {
  if (i % 3000 === 0) odd--;
  else odd += 2;
}
for (let i = 0; i < 9000; i++) if (i % 2 === 0) odd++;
console.log(odd);

for (let i = 0; i < 1e9; i++) {
  n = i;
  if (i % 7e7 === 0) { if (i) break; }
}
console.log(n);

let bare = 0
for (let i = 0; i < 1e8; i++) bare += 1
for (let i = 0; i < 5000; i++) bare += 1
  + i
console.log(bare)
