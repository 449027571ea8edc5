// loopscope: file library.js "console.log('library', document.readyState);"
document.write('<table border=1>');
for (let row = 1; row <= 2; row++) {
  document.write('<tr>');
  for (let column = 1; column <= 2; column++) document.write('<td>', row * column, '</td>');
  document.writeln('</tr>');
}
document.write('</table>');
document.write('a &am');
document.write('p; b <');
document.write('br>');
console.log(JSON.stringify(document.querySelector('table').outerHTML), document.querySelector('br').previousSibling.data);
document.write('<script src="library.js"><\/script>');
document.addEventListener('DOMContentLoaded', () => console.log('DOMContentLoaded'));
