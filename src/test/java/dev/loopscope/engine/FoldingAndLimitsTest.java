package dev.loopscope.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.ReplayInvariants;
import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RecordingBudget;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.RunResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests step folding and the limits on non-terminating runs. */
class FoldingAndLimitsTest {
  @Test
  void foldsLongLoopIntoOneStep() {
    Replay replay =
        TestRecorder.recordInBrowser(
            "let s = 0; for (let i = 0; i < 100000; i++) s += Math.abs(i); s = 0;");
    assertThat(replay.getStepCount()).isLessThan(20);
    assertThat(TestRecorder.getCaptions(replay))
        .anyMatch(caption -> caption.contains("100,000 iterations"))
        .contains("Line 1 runs: s = 0.");
  }

  @Test
  void foldsLongRecursionButNotShortRecursion() {
    String fibonacciTemplate =
        "function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); } fib(%d);";
    assertThat(
            TestRecorder.getCaptions(TestRecorder.recordInBrowser(fibonacciTemplate.formatted(5))))
        .filteredOn(caption -> caption.startsWith("fib is called"))
        .hasSize(15);
    assertThat(
            TestRecorder.getCaptions(TestRecorder.recordInBrowser(fibonacciTemplate.formatted(15))))
        .hasSizeLessThan(20)
        .anyMatch(caption -> caption.startsWith("1,973 function calls"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "let done = false; while (!done) {} | never ends",
        "for (;;); | never ends",
        "let n = 0; do { n++ } while (true) | never ends",
        "(function spin() { queueMicrotask(spin); })() | never empties",
        "let n = 0; while (n >= 0) n = Math.abs(n); | too heavy"
      })
  void reportsJobStarvedByNonTerminatingRun(String code, String expectedCause) {
    var budget = new RecordingBudget(20_000, 1_000_000, 30);
    Replay replay =
        TestRecorder.recordRequest(
            new RecordingRequest(
                "a.js", "setTimeout(function ring() {});" + code, HostType.BROWSER, budget, 0));
    assertThat(replay.getRunResult().outcome()).isEqualTo(RunResult.Outcome.LIMIT);
    assertThat(TestRecorder.getResultMessage(replay)).contains(expectedCause, "ring");
    ReplayInvariants.assertInvariants(replay);
  }

  @Test
  void stopsIntervalAtRepetitionLimitWithExtendableResult() {
    String source = "setInterval(function tick() { console.log(1); }, 1000);";
    Replay replay = TestRecorder.recordInBrowser(source);
    Replay extendedReplay =
        TestRecorder.recordRequest(
            new RecordingRequest(
                "a.js",
                source,
                HostType.BROWSER,
                RecordingBudget.STANDARD.withExtendedLimits(),
                0));
    assertThat(TestRecorder.getResultMessage(replay)).contains("tick goes on");
    assertThat(replay.getRunResult().extendable()).isTrue();
    assertThat(extendedReplay.getConsoleLines().size())
        .isGreaterThan(replay.getConsoleLines().size());
  }

  @Test
  void recordsIdenticalStepsForSameSnippetAndSeed() {
    String source =
        "setTimeout(() => console.log(Math.random(), new Date(), performance.now()), Math.random()"
            + " * 99);";
    assertThat(TestRecorder.getCaptions(TestRecorder.recordInBrowser(source)))
        .isEqualTo(TestRecorder.getCaptions(TestRecorder.recordInBrowser(source)));
    assertThat(
            TestRecorder.getConsoleLines(
                TestRecorder.recordInBrowser(source + "\n// loopscope: seed 2")))
        .isNotEqualTo(TestRecorder.getConsoleLines(TestRecorder.recordInBrowser(source)));
  }
}
