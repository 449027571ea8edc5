const isPrime = (n) => {
  for (let divisor = 2; divisor <= Math.sqrt(n); ++divisor) if (n % divisor === 0) return false;
  return n > 1;
};
const primes = [];
for (let candidate = 0; primes.length < 50_000; candidate++) {
  if (isPrime(candidate)) primes.push(candidate);
  if (candidate % 200_000 === 0) {
    await new Promise((resolve) => setTimeout(resolve));
    console.log(candidate, primes.length);
  }
}
console.log(primes.at(-1));
