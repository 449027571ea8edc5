function printResult(label, operation) {
  try {
    console.log(label, operation());
  } catch (error) {
    console.log(label, error.name, error.code, error.message);
  }
}

for (const type of ['Int8', 'UInt8', 'Int16LE', 'Uint16BE', 'Int32BE', 'UInt32LE', 'FloatLE', 'DoubleBE']) {
  for (const value of [-129, -1, 200.7, 70000, 2 ** 33, NaN, '5']) {
    const buffer = Buffer.alloc(9);
    printResult(`${type} ${value}`, () => [buffer[`write${type}`](value, 1), buffer[`read${type}`](1), buffer.toString('hex')].join());
  }
  for (const offset of [-1, 0.5, 3, 4, '0', null, Infinity]) {
    printResult(`${type} at ${offset}`, () => Buffer.alloc(4, 0xfe)[`read${type}`](offset));
  }
}
for (const type of ['BigInt64LE', 'BigUint64BE']) {
  for (const value of [-1n, 2n ** 63n, 2n ** 64n, 5]) {
    const buffer = Buffer.alloc(8);
    printResult(`${type} ${value}`, () => [buffer[`write${type}`](value), buffer[`read${type}`](), buffer]);
  }
}
for (const type of ['IntLE', 'UintBE']) {
  for (const size of [0, 3, 5, 7, undefined]) {
    const buffer = Buffer.alloc(6);
    printResult(`${type} size ${size}`, () => [buffer[`write${type}`](-2, 0, size), buffer[`read${type}`](0, size)]);
    printResult(`${type} size ${size}`, () => buffer[`write${type}`](2 ** 41, 0, size));
  }
}
