package dev.loopscope.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.recorder.Recorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.ReplayBuilder;
import dev.loopscope.replay.findings.BugFinder;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.RunResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Measures the time from submitting a snippet to the worker process until its replay is complete.
 */
record RecorderBenchmark(Recorder recorder, Path workDirectory) {
  private static final int WARM_UP_RUN_COUNT = 30;
  private static final int MEASURED_RUN_COUNT = 31;

  void run() throws Exception {
    Path quizFile = Files.writeString(workDirectory.resolve("quiz.js"), BenchmarkSnippets.QUIZ);
    recordSnippet(BenchmarkSnippets.QUIZ);
    benchmarkSmallSnippet(
        quizFile, "The five-line quiz", BenchmarkSnippets.QUIZ, "16 ms, 0.7x `node`");
    benchmarkSmallSnippet(quizFile, "`fib(15)`", BenchmarkSnippets.FIBONACCI, "50 ms, 1.5x `node`");
    benchmarkSmallSnippet(
        quizFile,
        "1,000 `then` calls",
        BenchmarkSnippets.createPromiseChain(1_000),
        "50 ms, 1.5x `node`");
    benchmarkSmallSnippet(
        quizFile, "The quiz on the Node host", BenchmarkSnippets.NODE_QUIZ, "as in the browser");
    benchmarkSmallSnippet(
        quizFile, "The quiz in TypeScript", BenchmarkSnippets.TYPESCRIPT_QUIZ, "1.5x the quiz");
    benchmarkSmallSnippet(quizFile, "`fs.readFile`", BenchmarkSnippets.READ_FILE, "");
    benchmarkSmallSnippet(quizFile, "A page and a click", BenchmarkSnippets.PAGE_WITH_CLICK, "");
    benchmarkBlockingSnippet("`fib(40)`", BenchmarkSnippets.FIBONACCI_40);
    benchmarkBlockingSnippet("The primes below 2,000,000", BenchmarkSnippets.PRIME_COUNT);
    benchmarkBlockingSnippet("400,000,000 nested iterations", BenchmarkSnippets.NESTED_LOOPS);
    benchmarkBlockingSnippet("A sum of 30,000,000 `Math` terms", BenchmarkSnippets.MATH_SUM);
    benchmarkLargeTrace();
  }

  /** Times the first recording of {@code source}, since later ones reuse its compiled code. */
  private void benchmarkBlockingSnippet(String workloadName, String source) throws Exception {
    Path file = Files.writeString(workDirectory.resolve("blocking.js"), source);
    double recorderSeconds = BenchmarkSupport.measureMillis(() -> recordSnippet(source)) / 1_000;
    double nodeSeconds =
        BenchmarkSupport.measureMedianMillis(3, () -> BenchmarkSupport.executeCommand("node", file))
            / 1_000;
    BenchmarkSupport.printRow(
        workloadName,
        "2x `node` + 0.5 s",
        "%.2f s (`node` %.2f s)".formatted(recorderSeconds, nodeSeconds));
  }

  private void benchmarkSmallSnippet(
      Path quizFile, String workloadName, String source, String target) throws Exception {
    BenchmarkSupport.measureMedianMillis(WARM_UP_RUN_COUNT, () -> recordSnippet(source));
    double recorderMillis =
        BenchmarkSupport.measureMedianMillis(MEASURED_RUN_COUNT, () -> recordSnippet(source));
    double nodeMillis =
        BenchmarkSupport.measureMedianMillis(
            MEASURED_RUN_COUNT, () -> BenchmarkSupport.executeCommand("node", quizFile));
    BenchmarkSupport.printRow(
        workloadName,
        target,
        "%.1f ms, %.2fx `node` (%.0f ms)"
            .formatted(recorderMillis, recorderMillis / nodeMillis, nodeMillis));
  }

  private void benchmarkLargeTrace() throws Exception {
    String tenthSizeSource = BenchmarkSnippets.createPromiseChain(17_000);
    double smallTraceMillis =
        BenchmarkSupport.measureMedianMillis(3, () -> recordSnippet(tenthSizeSource));
    double largeTraceMillis =
        BenchmarkSupport.measureMedianMillis(
            3, () -> recordSnippet(BenchmarkSnippets.MILLION_STEPS));
    recordSnippet(BenchmarkSnippets.QUIZ); // The recorder retains its latest run.
    double baselineMegabytes = BenchmarkSupport.measureHeapMegabytes();
    Replay smallReplay = recordSnippet(tenthSizeSource);
    double megabytesWithSmallReplay = BenchmarkSupport.measureHeapMegabytes();
    Replay largeReplay = recordSnippet(BenchmarkSnippets.MILLION_STEPS);
    double largeReplayMegabytes =
        BenchmarkSupport.measureHeapMegabytes() - megabytesWithSmallReplay;
    BenchmarkSupport.printRow(
        "%,d steps against %,d".formatted(largeReplay.getStepCount(), smallReplay.getStepCount()),
        "12x time and memory",
        "%.1fx the time, %.1fx the memory"
            .formatted(
                largeTraceMillis / smallTraceMillis,
                largeReplayMegabytes / (megabytesWithSmallReplay - baselineMegabytes)));
    benchmarkFindings();
    var seekTimesMillis = new double[2_000];
    var random = new Random(1);
    for (int i = 0; i < seekTimesMillis.length; i++) {
      seekTimesMillis[i] =
          BenchmarkSupport.measureMillis(
              () -> largeReplay.getSnapshot(random.nextInt(largeReplay.getStepCount())));
    }
    BenchmarkSupport.printRow(
        "Seeking among them at random",
        "16.7 ms",
        "median %.1f ms, 99th percentile %.1f ms"
            .formatted(
                BenchmarkSupport.computePercentile(seekTimesMillis, 50),
                BenchmarkSupport.computePercentile(seekTimesMillis, 99)));
  }

  /** Times the first analysis of each replay, which includes building its causal history. */
  private void benchmarkFindings() throws Exception {
    // Both runs hold the thread for over 60 ms, so the same rules examine them.
    String halfSizeSource = BenchmarkSnippets.createRejectedPromiseChain(85_000);
    var unused = BugFinder.findBugs(recordSnippet(halfSizeSource));
    Replay smallReplay = recordSnippet(halfSizeSource);
    double smallMillis = BenchmarkSupport.measureMillis(() -> BugFinder.findBugs(smallReplay));
    Replay largeReplay = recordSnippet(BenchmarkSnippets.createRejectedPromiseChain(170_000));
    double largeMillis = BenchmarkSupport.measureMillis(() -> BugFinder.findBugs(largeReplay));
    BenchmarkSupport.printRow(
        "Checking them for findings, in the background, against half as many",
        "2.4x time",
        "%.0f ms, %.1fx the time".formatted(largeMillis, largeMillis / smallMillis));
  }

  /**
   * Records {@code source} with random trailing whitespace, which prevents cache hits as an edit
   * would.
   */
  private Replay recordSnippet(String source) {
    var request =
        RecordingRequest.of(
            "bench.js", source + " ".repeat(1 + ThreadLocalRandom.current().nextInt(200)), null);
    var builder = new ReplayBuilder(request);
    assertThat(recorder.recordSnippet(request, builder).join().outcome())
        .isEqualTo(RunResult.Outcome.FINISHED);
    return builder.build();
  }
}
