const { text, json, buffer } = require('node:stream/consumers');
const { Readable } = require('node:stream');
(async () => console.log(await text(Readable.from(['a', 'b'])), await json(Readable.from(['[1', ']'])), await buffer(Readable.from(['x']))))();
