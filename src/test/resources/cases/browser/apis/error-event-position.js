addEventListener('error', (event) => { console.log(event.message, event.lineno); event.preventDefault(); });
setTimeout(() => {
  throw 'text';
});
setTimeout(() => {
  const error = new Error('created earlier');
  throw error;
});
setTimeout(() => {
  reportError(7);
});
setTimeout(() => {
  throw { code: 1 };
});
