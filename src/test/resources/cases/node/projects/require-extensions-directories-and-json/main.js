console.log(require('./lib/math').add(1, 2));
console.log(require('./lib'), require('./lib/'), require('./plugin'), require('./settings'));
console.log(require('./lib/math.js') === require('./lib/../lib/math'));
console.log(require('./lib/cycle-a').name);
try {
  require('./missing');
} catch (error) {
  console.log(error.code);
}
try {
  require('./broken');
} catch (error) {
  console.log(error.name, error.message);
}
require('./lib/command');
