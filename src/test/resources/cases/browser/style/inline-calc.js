const { style } = document.createElement('div');
for (const value of ['calc(10px + 5px)', 'calc(2 * 10px)', 'calc(20px + 50%)', 'calc(1em + 2px + 1em)', 'calc(100vh - 2rem - 10%)', 'calc(1in + 4px)', 'calc(var(--a) + 1px + 1px)', 'calc(-20px + 50%)', 'calc((100% - 20px) / 2)']) {
  style.width = value;
  console.log(style.width);
}
style.transform = 'translateX(calc(-50% + 2 * 5px))';
style.transitionDelay = 'calc(2 * 100ms)';
console.log(style.cssText);
