document.write('<h1>Hi</h1>'); document.write('a<br>'); console.log(document.body.innerText);
var length = 4, top, scrollY = 3, innerWidth = 1, Text = 1; let Image = 2, Node = 3; class Option {} function scroll() { return 1; }
console.log(scrollY, innerWidth, Text, Image, Node, scroll());
function onload() { console.log('declared onload'); }
var onclick = 5; console.log(onclick);
setTimeout(() => { document.write('late'); console.log(document.body.innerHTML); }, 50);
