const fs = require('fs');
fs.writeFileSync('settings.json', '{"currency": "EUR"}');
fs.writeFileSync('sales.json', '[20, 22]');

let settings;

fs.readFile('settings.json', 'utf8', (error, text) => { // BUG
  if (error) throw error;
  settings = JSON.parse(text);
});

fs.readFile('sales.json', 'utf8', (error, text) => {
  if (error) throw error;
  const total = JSON.parse(text).reduce((sum, amount) => sum + amount, 0);
  console.log(total, settings.currency);
});
