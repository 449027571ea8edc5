exports.name = 'partial';
require('./cycle-b');
exports.name = 'complete';
