const cases = [
  ['display', 'hidden'], ['display', 'BLOCK'], ['color', 'notacolor'], ['color', 'hsl(0,100%,50%)'], ['color', '#12'], ['color', 'Red'],
  ['color', 'rgba(0,0,0,.333)'], ['color', 'rgb(1,2)'], ['width', '-5px'], ['width', '10 px'], ['width', 'calc(100% - 10px)'], ['width', 'undefinedpx'],
  ['opacity', 'half'], ['opacity', '.50'], ['zIndex', '1.5'], ['zIndex', 2147483647], ['position', 'center'], ['visibility', 'none'],
  ['transform', 'translateX(10)'], ['transform', 'translatex(10px) rotate(0)'], ['transform', 'translate(NaNpx, 0)'], ['transform', 'translate(1.23456789px,0)'],
  ['margin', '1px 2px 1px 2px'], ['margin', '0 auto'], ['padding', '1px red'], ['border', '1px solid red'], ['border', 'red solid 1px'], ['border', '1 solid'],
  ['borderBottom', '2px dashed #000'], ['background', 'red'], ['background', 'nonsense'], ['background', 'linear-gradient(to right, #f00, blue)'], ['backgroundImage', 'url(a.png)'],
  ['transition', 'opacity .3s ease'], ['transition', 'all 1s'], ['transition', 'none'], ['transition', 'opacity 300'], ['webkitTransform', 'scale(2)'], ['WebkitTransition', 'top 1s'], ['webkitNonsense', 'a'],
  ['flex', '1'], ['flex', 'none'], ['overflow', 'hidden'], ['gap', '4px'], ['inset', '0'], ['font', '12px Arial'], ['fontFamily', "'Open Sans', serif"], ['listStyle', 'none'],
  ['textDecoration', 'line-through'], ['whiteSpace', 'nowrap'], ['boxShadow', '0 0 4px red'], ['color', 'red !important'], ['width', 'var(--w)'], ['margin', 'var(--m)'],
  ['gridTemplateColumns', '1fr 2fr'], ['gridTemplateColumns', 'repeat(3, 1fr)'], ['cursor', 'hand'], ['outline', 'none'], ['borderRadius', '50%'], ['filter', 'blur(2px)'], ['fontWeight', 700],
];
for (const [name, value] of cases) {
  const { style } = document.createElement('div');
  style[name] = value;
  console.log(name, value, '=>', style[name], '|', style.cssText, '|', style.length);
}
const { style } = document.createElement('div');
style.cssText = 'margin: 1px; border: 1px solid red; background: blue; content: "a;}"';
style.marginTop = '2px';
style.borderColor = 'green';
style.backgroundColor = 'red';
console.log(style.cssText, style[0], [...style].length);
style.removeProperty('margin-left');
console.log(style.cssText, style.margin);
