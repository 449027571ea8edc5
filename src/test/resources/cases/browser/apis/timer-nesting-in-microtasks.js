(async () => {
  for (let level = 1; level <= 9; level++) {
    const before = performance.now();
    await new Promise((resolve) => setTimeout(resolve));
    if (level >= 7) console.log(level, performance.now() - before >= 3.5);
  }
})();
