setTimeout(() => {
  const request = new XMLHttpRequest();
  request.open('GET', 'data:text/plain,hello');
  request.onreadystatechange = () => console.log('state', request.readyState);
  request.send();
  setTimeout(() => console.log('timer'));
}, 100);
