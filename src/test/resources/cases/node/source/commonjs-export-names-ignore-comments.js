import * as library from './library.cjs';

console.log(Object.keys(library));
// loopscope: file library.cjs "// exports.inComment = 1;\nconst text = 'exports.inString = 1', second = 2;\nmodule.exports = { text, /* note */ second, third: 3, fourth: second };\nexports.last = 1;\n"
