new Worker('workers/classic.js').onmessage = (event) => {
  console.log(event.data);
  new Worker('workers/module.js', { type: 'module' }).onmessage = (reply) => console.log(reply.data);
};
