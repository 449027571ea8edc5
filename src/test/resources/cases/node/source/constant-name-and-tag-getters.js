class HttpError extends Error {
  get name() {
    return 'RequestError';
  }
}
class Tagged {
  get [Symbol.toStringTag]() {
    return 'Label';
  }
}
console.log(new HttpError('failed').stack.split('\n')[0], new Tagged());
