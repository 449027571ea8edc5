function startTimer(delayMs) {
  let timer;
  const result = new Promise((resolve) => (timer = setTimeout(resolve, delayMs)));
  result.cancel = () => clearTimeout(timer);
  return result;
}
startTimer(100).cancel();
console.log('cancelled');
