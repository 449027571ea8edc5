var name = 'global', length = 10, status = true, top = 1, parent = 2, screen = 3;
function show() { console.log(this.length, this.name); }
show();
(function () { arguments[0](); })(show, 1);
console.log(typeof status, top === window, parent, screen, window.constructor.name, typeof WebAssembly);
function print() { return 'mine'; }
console.log(print());
