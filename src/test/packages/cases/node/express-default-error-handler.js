const express = require('express');
const app = express();
app.get('/', () => {
  null.x;
});
const server = app.listen(0, async () => {
  const response = await fetch('http://localhost:' + server.address().port);
  console.log((await response.text()).match(/<pre>[^<]*/)[0]);
  express().listen(server.address().port, (error) => {
    console.log(error.code);
    server.close();
  });
});
console.error = () => console.log('logged');
