const L = console.log;
const a = document.createElement('a'); a.href = 'https://example.com/p?q=1'; L(a.hostname, a.search);
