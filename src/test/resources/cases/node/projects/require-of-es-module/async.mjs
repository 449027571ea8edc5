console.log('async runs');
await 0;
