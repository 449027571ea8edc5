function logResult(operation) {
  try {
    console.log(String(operation()));
  } catch (error) {
    console.log(error.name, error.code, error.base, error.message);
  }
}

for (const delay of [-1, -0.5, NaN, Infinity, 2 ** 53, '5', undefined, null]) {
  logResult(() => AbortSignal.timeout(delay).throwIfAborted.name);
}
for (const text of ['http://a b/', 'http://a*b/', 'file:///C|/x', 'file://localhost/x', 'file:////x//y', 'http://[0:0:0:0:0:0:0:1]/']) {
  logResult(() => `${new URL(text)} ${new URL(text).origin}`);
}
logResult(() => new URL());
logResult(() => new URL('path', 'base'));
logResult(() => (new URL('http://localhost').href = 'path'));
logResult(() => new Blob(new Set(['a', 'b'])).size);
logResult(() => new Blob('a'));
logResult(() => new Blob({}));
logResult(() => new File(['a']));
logResult(() => performance.mark());
logResult(() => [Performance, EventTarget].map((type) => performance instanceof type));
logResult(() => [performance.mark('a') instanceof PerformanceEntry, new PerformanceMark('b').entryType]);
logResult(() => performance.getEntriesByType('mark').length);
