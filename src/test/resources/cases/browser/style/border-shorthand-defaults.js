for (const name of ['border', 'borderTop']) {
  for (const value of ['none', '0', '1px solid red', 'solid', 'red', '1px none']) {
    const { style } = document.createElement('div');
    style[name] = value;
    console.log(JSON.stringify([style[name], style.cssText, style.borderTopWidth, style[1]]));
  }
}
element.style.border = '1px solid red';
element.style.borderTopColor = 'blue';
console.log(element.style.cssText);
element.style.border = 'none';
console.log(getComputedStyle(element).border);
element.style.border = '2px dashed rgba(0, 0, 0, 0.5)';
console.log(element.style.border, element.style.borderImage);
