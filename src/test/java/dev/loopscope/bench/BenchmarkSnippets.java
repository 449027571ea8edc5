package dev.loopscope.bench;

/** The snippets that the benchmark times. */
final class BenchmarkSnippets {
  static final String QUIZ =
      """
      console.log('start');
      setTimeout(() => console.log('timer'), 0);
      Promise.resolve().then(() => console.log('then'));
      queueMicrotask(() => console.log('microtask'));
      console.log('end');
      """;
  static final String TYPESCRIPT_QUIZ =
      "interface Entry { label: string }\n"
          + QUIZ.replace("() =>", "(): void =>").replace("resolve()", "resolve<Entry>()");
  static final String NODE_QUIZ = QUIZ.replace("queueMicrotask", "process.nextTick");
  static final String FIBONACCI =
      "function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }\nconsole.log(fib(15));";
  static final String FIBONACCI_40 = FIBONACCI.replace("fib(15)", "fib(40)");
  static final String PRIME_COUNT =
      """
      function isPrime(n) {
        for (let divisor = 2; divisor * divisor <= n; divisor++) if (n % divisor === 0) return false;
        return true;
      }
      const primes = [];
      for (let n = 2; n < 2e6; n++) if (isPrime(n)) primes.push(n);
      console.log(primes.length);
      """;
  static final String NESTED_LOOPS =
      """
      let sum = 0;
      for (let i = 0; i < 2e4; i++) for (let j = 0; j < 2e4; j++) sum += (i ^ j) & 7;
      console.log(sum);
      """;
  static final String MATH_SUM =
      """
      let sum = 0;
      for (let i = 1; i < 3e7; i++) sum += Math.sqrt(i) * Math.log(i);
      console.log(sum);
      """;
  static final String READ_FILE =
      "require('fs').readFile(__filename, () => setImmediate(() => console.log('read')));";
  static final String PAGE_WITH_CLICK =
      "<button>Go</button><script>document.querySelector('button').onclick = (e) => {"
          + " e.target.textContent = 'Done'; };</script><!-- loopscope: click button -->";
  static final String QUEUED_TIMERS = "for (let i = 0; i < 10000; i++) setTimeout(() => {}, 0);";
  static final String WATERFALL_ROWS =
      "async function load(id) { await new Promise(resolve => setTimeout(resolve, id % 97)); return id; }"
          + " for (let id = 0; id < 5000; id++) load(id);";
  static final String CONSOLE_LINES = "for (let i = 0; i < 100000; i++) console.log('line', i);";

  /** A snippet that records more than a million steps. */
  static final String MILLION_STEPS = createPromiseChain(170_000);

  static final String FIFTY_STEPS =
      """
      async function work(name) {
        console.log(name, 'starts');
        await new Promise((done) => setTimeout(done, 10));
        console.log(name, 'ends');
      }
      work('a');
      work('b');
      work('c');
      console.log('waiting');
      Promise.resolve().then(() => console.log('then'));
      """;

  private BenchmarkSnippets() {}

  /** Returns a chain whose unhandled rejection makes the rules build the causal history. */
  static String createRejectedPromiseChain(int length) {
    return createPromiseChain(length) + "\np.then(() => { throw new Error('last'); });";
  }

  static String createPromiseChain(int length) {
    return "let p = Promise.resolve(0);\nfor (let i = 0; i < %d; i++) p = p.then((v) => v + 1);\np.then((v) => console.log(v));"
        .formatted(length);
  }
}
