const fs = require('fs');
fs.writeFileSync('settings.json', '{"currency": "EUR"}');
fs.writeFileSync('sales.json', '[20, 22]');

async function printReport() {
  const [settingsText, salesText] = await Promise.all([
    fs.promises.readFile('settings.json', 'utf8'),
    fs.promises.readFile('sales.json', 'utf8'),
  ]);
  const total = JSON.parse(salesText).reduce((sum, amount) => sum + amount, 0);
  console.log(total, JSON.parse(settingsText).currency);
}

printReport();
