function printValues(type, values, attributes = {}) {
  const input = Object.assign(document.createElement('input'), { type }, attributes);
  console.log(type, JSON.stringify([input.value, ...values.map((value) => ((input.value = value), input.value))]));
}
printValues('text', ['a\nb', ' c ']);
printValues('number', ['1e3', '-.5', '1.', '+1', ' 1']);
printValues('range', ['200', '-1', '33.5', 'x']);
printValues('range', ['0.26', '7'], { min: 0, max: 1, step: 0.1 });
printValues('color', ['#ABCDEF', 'nope']);
printValues('date', ['2025-02-28', '2025-02-30', '1/2/2025']);
printValues('time', ['09:05', '9:05', '24:00']);
printValues('url', [' http://a/ ']);
