const field = document.body.appendChild(document.createElement('input'));
field.onblur = () => field.remove();
field.focus();
try {
  document.body.removeChild(field);
} catch (error) {
  console.log(error.name, error.message);
}
console.log(field.isConnected);
