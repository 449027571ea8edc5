package dev.loopscope.engine.numeric;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.ReplayInvariants;
import dev.loopscope.TestRecorder;
import dev.loopscope.recorder.worker.SnippetRunner;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.ReplayBuilder;
import dev.loopscope.snippet.ProjectFiles;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RecordingBudget;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.RunResult;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests what is compiled, the guards, and the proof that a loop is endless. */
class NumericOptimizerTest {
  private static final String FIBONACCI =
      "function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }";

  /** A budget that the snippets of {@link #finishesBeyondInterpreterBudget} exceed. */
  private static final RecordingBudget SMALL_BUDGET = new RecordingBudget(20_000, 400_000, 30);

  @ParameterizedTest
  @ValueSource(
      strings = {
        FIBONACCI + "fib(28);",
        "let calls = 0; const f = function g(n) { calls++; if (n > 0) { g(n - 1); g(n - 1); } }; f(20);",
        "var s = 0; for (var i = 0; i < 1e3; i++) for (var j = 0; j < 1e3; j++) s += (i ^ j) >>> 1;",
        "const { sqrt } = Math; let s = 0; for (let i = 0; i < 1e6; i++) s += sqrt(Math.random());",
        "const o = { n: 1e6, s: 0 }; let i = 0; do o.s += Math.sin(i); while (++i !== o.n);",
        "let s = 0; for (let i = 0; i < 1e6; i++) if (i % 2e5) s += i; else console.log(s);",
        "(async () => { for (let i = 0; i < 1e6; i++) if (i % 2e5 === 0) await null; })();",
        "function* g() { for (let i = 0; i < 1e6; i++) if (i % 2e5 === 0) yield i; } [...g()];",
        "let n = 0; a: for (let i = 2; i < 1e5; i++) { for (let j = 2; j * j <= i; j++) if (i % j == 0) continue a; n++; }",
        "const all = []; for (let i = 0; all.length < 2e5; i++) if (i % 3) all.push(i / 2);",
        "let count = 0; for (let i = 0; i < 2e10; i++) count++;",
        "const code = 'onmessage = (e) => { let s = 0; for (let i = 0; i < e.data; i++) s += i; }';"
            + "new Worker(URL.createObjectURL(new Blob([code]))).postMessage(1e6);"
      })
  void finishesBeyondInterpreterBudget(String source) {
    Replay replay = recordWithSmallBudget(source);
    assertThat(replay.getRunResult().outcome()).isEqualTo(RunResult.Outcome.FINISHED);
    assertThat(replay.getStepCount()).isLessThan(200);
    ReplayInvariants.assertInvariants(replay);
  }

  @Test
  void compilesPushAfterEarlierRunChangedArrayPrototype() {
    recordWithSmallBudget("Array.prototype[0] = 1; Object.prototype[1] = 2;");
    Replay replay = recordWithSmallBudget("const a = []; while (a.length < 2e5) a.push(1);");
    assertThat(replay.getRunResult().outcome()).isEqualTo(RunResult.Outcome.FINISHED);
  }

  @Test
  void interpretsEverythingWhenThresholdIsZero() {
    System.setProperty(NumericOptimizer.THRESHOLD_PROPERTY, "0");
    try {
      assertThat(recordWithSmallBudget("for (let i = 0; i < 1e6; i++);").getRunResult().outcome())
          .isEqualTo(RunResult.Outcome.LIMIT);
    } finally {
      System.clearProperty(NumericOptimizer.THRESHOLD_PROPERTY);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "let depth = 0; function f() { depth++; f(); } try { f(); } catch (e) { console.log(e.name, depth); }",
        "const f = (n) => n ? f(n - 1) + 1 : 0; for (let i = 9990; ; i++) console.log(f(i));",
        "const f = (a, n) => n ? f(a + a, n - 1) : a; for (const a of [1, 'x', true, 1n]) { let r; for (let i = 0; i < 99; i++) r = f(a, 2); console.log(r); }",
        "let s = 0; for (let i = 0; i < 999; i++) { s += Math.random(); if (Math.random() < 0.01) console.log(s); }",
        "let s = 0; for (let i = 1; i < 999; i++) s += Math.sin(i) * Math.log(i) + Math.atan2(i, 3) ** 1.5 + Math.pow(i, 0.3) + Math.cbrt(i); console.log(s);",
        "function f(n) { let s = 0; for (let i = 0; i < 999; i++) { s += n++; if (i % 300 === 0) arguments[0] = 0; } return [s, arguments[0]]; } console.log(f(1));",
        "let s = 0, k = 1; with ({ k: 2 }) for (let i = 0; i < 999; i++) s += k; console.log(s);",
        "<script>var clientTop = 1</script><p onclick='let s = 0; for (let i = 0; i < 999; i++) s += clientTop; console.log(s)'></p><script>document.querySelector('p').click()</script>",
        "let s = 0; console.log(eval('for (let i = 0; i < 999; i++) s += i'));",
        "let n = 0; const o = { get k() { return n++; } }; let s = 0; for (let i = 0; i < 999; i++) s += o.k; console.log(s);",
        "const o = { k: 0 }; for (let i = 0; i < 999; i++) { o.k++; if (i === 500) Object.freeze(o); } console.log(o.k);",
        "function f(a, b) { for (let i = 0; i < 999; i++) a.k += b.k++ % 3; } const o = { k: 1 }; f(o, { k: 2 }); f(o, o); f(o, Object.create(o)); console.log(o.k);",
        "var g = 0; for (let i = 0; i < 999; i++) { g++; globalThis.g += 2; } console.log(g);",
        "for (let i = 0; i < 999; i++) { if (i === 900) k = 1; let k = i; }",
        "const k = 1; for (let i = 0; i < 999; i++) if (i === 900) k++;",
        "Object.defineProperty(Object.prototype, 900, { set: console.log }); const a = []; for (let i = 0; i < 999; i++) a.push(i);",
        "const fs = []; for (let i = 0; i < 999; i++) if (i % 400 === 0) fs.push(() => i); console.log(fs.map((f) => f()));",
        "let s = 0; const f = (n) => { const g = function f() { for (let i = 0; i < 999; i++) s += n; }; g(); }; f(1); f(2); console.log(s);",
        "const a = [], b = a; for (let i = 0; i < 999; i++) { a.push(b.length); if (i % 300 === 0) console.log(b.pop()); if (i === 950) Object.freeze(a); }",
        "const a = [], b = []; for (let i = 0; i < 999; i++) { a.push(i > 5); b.push(a.push(-i)); if (i === 500) b.push = Math.abs; } console.log(a.join(), b.join());",
        "setTimeout(() => console.log(performance.now()), 1); const f = (n) => { let s = 0; for (let i = 0; i < n; i++) s ^= i; return n > 9 ? String(s) : s; }; for (let i = 0; i < 99; i++) f(i < 98 ? 1 : 8e5);"
      })
  void behavesAsInterpreter(String source) {
    assertThat(OptimizedRuns.assertSameWithoutOptimization(source, HostType.BROWSER)).isNotEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "while (true) { if (Math.random() > 2) {} }",
        "let n = 0; const f = (x) => x * 2; while (1) n = f(n) + 1;",
        "let status = 'pending'; while (status !== 'done');",
        "const state = {}, queue = []; while (!state.done && queue.length === 0) continue;",
        "let n = 0; for (let i = 0; i < 10; n++) for (let j = 0; ; j++) if (j > 2) break;",
        "(async () => { let data; await null; while (data === undefined); })();"
      })
  void provesLoopEndless(String source) {
    assertThat(TestRecorder.getResultMessage(recordWithSmallBudget(source)))
        .startsWith("This loop never ends");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "let n = 0, done = false; const f = () => { done = ++n > 5e3; }; while (!done) f();",
        "let n = 0; const o = { valueOf: () => n++ }; while (o < 5e3);",
        "var n = 0; while (globalThis.n < 5e3) n++;",
        "let n = 0; const f = (d) => d > 0 ? f(d - 1) : 0; try { for (;;) f(++n > 5e3 ? 1e5 : 0); } catch {}",
        "let n = 0; a: for (;;) while (true) if (++n > 5e3) break a;",
        "let n = 0; try { while (true) if (++n > 5e3) missing; } catch {}",
        "for (let i = 0, done = true; i < 5e3; i++) while (!done);"
      })
  void finishesLoopThatOnlySeemsEndless(String source) {
    assertThat(recordWithSmallBudget(source).getRunResult().outcome())
        .isEqualTo(RunResult.Outcome.FINISHED);
  }

  @Test
  void countsCompiledCallsInFoldedStep() {
    assertThat(TestRecorder.getCaptions(TestRecorder.recordInBrowser(FIBONACCI + "fib(28);")))
        .anyMatch(caption -> caption.startsWith("1,028,457 function calls"));
  }

  @Test
  void stopsCompiledCallWhenCancelled() throws InterruptedException {
    var request = RecordingRequest.of("snippet.js", FIBONACCI + "fib(90);", HostType.BROWSER);
    var builder = new ReplayBuilder(request);
    var runner = new SnippetRunner(request, ProjectFiles.NONE, builder);
    Thread thread = Thread.ofPlatform().start(runner::run);
    while (thread.isAlive() && !isCompiledCodeRunning()) {
      Thread.sleep(10);
    }
    runner.cancelRun(LocalizableText.ofLiteral("cancelled"));
    thread.join();
    assertThat(TestRecorder.getResultMessage(builder.build())).isEqualTo("cancelled");
  }

  private static boolean isCompiledCodeRunning() {
    return Thread.getAllStackTraces().values().stream()
        .flatMap(Arrays::stream)
        .anyMatch(element -> element.getMethodName().equals("function0"));
  }

  @Test
  void terminatesWorkerInsideCompiledCall() {
    Replay replay =
        TestRecorder.recordInBrowser(
            """
            const worker = new Worker(URL.createObjectURL(new Blob(['%s fib(90)'])));
            setTimeout(() => { worker.terminate(); console.log('terminated'); }, 50);
            """
                .formatted(FIBONACCI));
    assertThat(TestRecorder.formatOutput(replay)).isEqualTo("terminated\n");
  }

  private static Replay recordWithSmallBudget(String source) {
    return TestRecorder.recordRequest(
        new RecordingRequest("snippet.js", source, HostType.BROWSER, SMALL_BUDGET, 0));
  }
}
