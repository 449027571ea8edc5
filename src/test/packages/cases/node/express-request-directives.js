const express = require('express');
const app = express();
app.use(express.json());
app.use((req, res, next) => {
  res.on('finish', () => console.log('finish', req.url, res.statusCode));
  next();
});
app.get('/users/:id', async (req, res) => {
  console.log('get', req.params.id);
  await new Promise((resolve) => setTimeout(resolve, 600));
  res.json({ id: req.params.id });
});
app.post('/users', (req, res) => {
  console.log('post', req.body);
  res.status(201).json(req.body);
});
app.listen(3000);
// loopscope: request GET /users/1 at 100ms
// loopscope: request POST /users at 300ms {"name": "User 2"}
// loopscope: request GET /missing at 1200ms
