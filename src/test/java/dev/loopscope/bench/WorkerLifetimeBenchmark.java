package dev.loopscope.bench;

import dev.loopscope.recorder.Recorder;
import dev.loopscope.recorder.worker.SnippetRunner;
import dev.loopscope.replay.ReplayBuilder;
import dev.loopscope.snippet.ProjectFiles;
import dev.loopscope.trace.RecordingRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Measures the start and the long life of a worker: its first recordings, and its live heap. */
record WorkerLifetimeBenchmark(Path workDirectory) {
  private static final int FIRST_RECORDING_COUNT = 25;
  private static final int LAUNCH_COUNT = 3;

  void run() throws Exception {
    Path quizFile = Files.writeString(workDirectory.resolve("quiz.js"), BenchmarkSnippets.QUIZ);
    double nodeMillis =
        BenchmarkSupport.measureMedianMillis(
            31, () -> BenchmarkSupport.executeCommand("node", quizFile));
    benchmarkFirstRecordings("the quiz", BenchmarkSnippets.QUIZ, nodeMillis);
    benchmarkFirstRecordings(
        "1,000 `then` calls", BenchmarkSnippets.createPromiseChain(1_000), nodeMillis);
    benchmarkLiveHeap();
  }

  /** Times recordings that leave a new worker no idle time for its warm-up. */
  private static void benchmarkFirstRecordings(
      String workloadName, String source, double nodeMillis) throws Exception {
    var medians = new double[LAUNCH_COUNT];
    for (int i = 0; i < LAUNCH_COUNT; i++) {
      try (Recorder recorder = Recorder.start()) {
        medians[i] =
            BenchmarkSupport.measureMedianMillis(
                FIRST_RECORDING_COUNT,
                () -> {
                  var request = RecordingRequest.of("bench.js", source, null);
                  recorder.recordSnippet(request, new ReplayBuilder(request)).join();
                });
      }
    }
    double millis = BenchmarkSupport.computePercentile(medians, 50);
    BenchmarkSupport.printRow(
        "The first 25 recordings after launch: " + workloadName,
        "1.5x `node`",
        "%.1f ms, %.2fx `node` (%.0f ms)".formatted(millis, millis / nodeMillis, nodeMillis));
  }

  /** Records in this process, as the worker does, so that the heap can be measured. */
  private static void benchmarkLiveHeap() {
    recordInProcess(100);
    double initialMegabytes = BenchmarkSupport.measureHeapMegabytes();
    recordInProcess(1_000);
    BenchmarkSupport.printRow(
        "Growth of the live heap over 1,000 recordings",
        "none",
        "%.1f MB".formatted(BenchmarkSupport.measureHeapMegabytes() - initialMegabytes));
  }

  private static void recordInProcess(int recordingCount) {
    List<String> sources =
        List.of(
            BenchmarkSnippets.QUIZ, BenchmarkSnippets.READ_FILE, BenchmarkSnippets.PAGE_WITH_CLICK);
    for (int i = 0; i < recordingCount; i++) {
      var request =
          RecordingRequest.of("bench.js", sources.get(i % sources.size()) + " ".repeat(i), null);
      new SnippetRunner(request, ProjectFiles.NONE, new ReplayBuilder(request)).run();
    }
  }
}
