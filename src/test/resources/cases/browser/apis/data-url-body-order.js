setTimeout(() => {
  setTimeout(() => console.log('earlier timer'));
  fetch('data:text/plain,hello').then(async (response) => {
    console.log('response');
    setTimeout(() => console.log('timer set with response'));
    const text = response.text();
    setTimeout(() => console.log('timer set after text()'));
    Promise.resolve().then(() => 0).then(() => 0).then(() => console.log('microtask 3'));
    console.log(await text);
  });
  setTimeout(() => console.log('later timer'));
}, 100);
