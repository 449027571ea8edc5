const name: string = 'then';
process.nextTick(() => console.log('tick'));
Promise.resolve().then(() => console.log(name, typeof require));
