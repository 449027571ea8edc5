class Search {
  limit = 3e5;
  findLongestCollatzChain() {
    const { limit } = this;
    let best = 0;
    let bestStart;
    for (let start = 1; start < limit; start++) {
      let length = 0;
      for (let n = start; n !== 1; length++) n = n % 2 === 0 ? n / 2 : 3 * n + 1;
      if (length > best) {
        best = length;
        bestStart = start;
      }
    }
    return { best, bestStart };
  }
}
console.log(new Search().findLongestCollatzChain());
