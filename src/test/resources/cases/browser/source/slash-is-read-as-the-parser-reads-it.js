const ratio = function () {} / 2 + `/
// loopscope: seed banana
`;
const patterns = [.../`/.exec('`'), `a\u0020b
~~~
`];
console.log(JSON.stringify([ratio, patterns]));
