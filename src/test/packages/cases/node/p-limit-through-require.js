const exported = require('p-limit');
console.log(Object.keys(exported), typeof exported);
const limit = exported.default(1);
limit(() => console.log('first'));
limit(() => Promise.reject(new Error('second'))).catch((error) => console.log(error.message));
Promise.resolve().then(() => console.log('microtask'));
