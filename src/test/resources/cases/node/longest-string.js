let text = 'x';
try {
  for (let i = 0; i < 99; i++) text += text;
} catch (error) {
  console.log(error.name, error.message, text.length);
}
