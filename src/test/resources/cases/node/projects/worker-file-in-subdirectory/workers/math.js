exports.square = (value) => value * value;
