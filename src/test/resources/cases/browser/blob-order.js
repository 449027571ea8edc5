new Blob(['a']).text().then(() => console.log('text'));
new Blob(['a']).arrayBuffer().then(() => console.log('buffer'));
setTimeout(() => console.log('timer'));
let chain = Promise.resolve();
for (let tick = 1; tick <= 8; tick++) chain = chain.then(() => console.log(tick));
