const util = require('node:util');
class HttpError extends Error {
  status = 404;
  get name() { return `Http${this.status}Error`; }
}
console.log(util.inspect(new HttpError('missing')).split('\n')[0]);
class Tagged {
  #tag = 'private';
  get [Symbol.toStringTag]() { console.log('getter runs'); return this.#tag; }
}
console.log(new Tagged());
