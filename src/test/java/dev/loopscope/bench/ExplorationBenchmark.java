package dev.loopscope.bench;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.loopscope.recorder.Recorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.ReplayBuilder;
import dev.loopscope.replay.explore.Exploration;
import dev.loopscope.replay.explore.OutputExplorer;
import dev.loopscope.replay.explore.SearchLimits;
import dev.loopscope.trace.RecordingRequest;

/** Measures how many schedules a search records each second, in a warm worker process. */
record ExplorationBenchmark(Recorder recorder) {
  private static final int RUN_COUNT = 5;
  private static final String FOUR_REQUESTS =
      """
      for (const name of ['a', 'b', 'c', 'd']) {
        fetch('/api/' + name).then(() => console.log(name));
      }
      """;

  void run() throws Exception {
    Replay replay = recordRequest(RecordingRequest.of("bench.js", FOUR_REQUESTS, null));
    int scheduleCount = exploreOutputs(replay).scheduleCount();
    double millis = BenchmarkSupport.measureMedianMillis(RUN_COUNT, () -> exploreOutputs(replay));
    BenchmarkSupport.printRow(
        "Exploring four requests, in %d schedules".formatted(scheduleCount),
        "100 schedules a second",
        "%.0f".formatted(scheduleCount * 1_000 / millis));
  }

  private Exploration exploreOutputs(Replay replay) {
    return OutputExplorer.exploreOutputs(
            replay,
            request -> completedFuture(recordRequest(request)),
            SearchLimits.EXPLORATION,
            progress -> {})
        .join();
  }

  private Replay recordRequest(RecordingRequest request) {
    var builder = new ReplayBuilder(request);
    recorder.recordSnippet(request, builder).join();
    return builder.build();
  }
}
