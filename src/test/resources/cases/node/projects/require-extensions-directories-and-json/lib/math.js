exports.add = (a, b) => a + b + require('../settings/index.json').offset;
