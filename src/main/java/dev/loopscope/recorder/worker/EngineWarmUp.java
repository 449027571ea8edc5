package dev.loopscope.recorder.worker;

import dev.loopscope.snippet.BundledSamples;
import dev.loopscope.snippet.ProjectFiles;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RecordingBudget;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.StepChunk;
import dev.loopscope.trace.TraceSink;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Records the lessons and discards their traces while the worker is idle, so that the engine is
 * loaded and JIT-compiled before the next snippet is requested.
 */
final class EngineWarmUp {
  /**
   * Warm-up ends permanently once it has run for this long and has recorded each lesson at least
   * once.
   */
  private static final Duration MIN_WARM_UP_DURATION = Duration.ofSeconds(4);

  /** Prevents a non-terminating lesson from consuming the entire warm-up time. */
  private static final RecordingBudget LESSON_BUDGET = new RecordingBudget(5_000, 500_000, 10);

  /**
   * Triggers JIT compilation of the code paths of long runs, for which no lesson is long enough.
   */
  private static final String LONG_RUN_SOURCE =
      """
      let p = Promise.resolve(0);
      for (let i = 0; i < 20000; i++) p = p.then((n) => n + 1);
      for (let i = 0; i < 5000; i++) setTimeout(async () => console.log(await i));
      for (let i = 1, sum = 0; i < 100000; i++) sum += i % 3 ? Math.sqrt(i) : 1;
      """;

  private static final TraceSink DISCARDING_SINK =
      new TraceSink() {
        @Override
        public void onStarted(HostType host) {}

        @Override
        public void addChunk(StepChunk chunk) {}

        @Override
        public void onFinished(RunResult result) {}
      };

  private @Nullable List<RecordingRequest> lessonRequests;
  private Duration elapsedTime = Duration.ZERO;
  private int recordedCount;
  private volatile @Nullable SnippetRunner currentRunner;

  boolean isDone() {
    return lessonRequests != null
        && recordedCount >= lessonRequests.size()
        && elapsedTime.compareTo(MIN_WARM_UP_DURATION) >= 0;
  }

  /**
   * Loads the engine by recording an empty snippet. The first request would otherwise have to wait
   * for this.
   */
  void loadEngine(BooleanSupplier isIdle) {
    recordLesson(RecordingRequest.of("empty.js", "", null), isIdle);
  }

  void runWhileIdle(BooleanSupplier isIdle) {
    if (lessonRequests == null) {
      lessonRequests = readLessons();
    }
    while (!isDone() && isIdle.getAsBoolean()) {
      recordLesson(lessonRequests.get(recordedCount++ % lessonRequests.size()), isIdle);
    }
  }

  /** Cancels the lesson being recorded. Call it after {@code isIdle} has become false. */
  void cancelCurrentRun() {
    SnippetRunner runner = currentRunner;
    if (runner != null) {
      runner.cancelRun(LocalizableText.EMPTY);
    }
  }

  private void recordLesson(RecordingRequest request, BooleanSupplier isIdle) {
    long startNanos = System.nanoTime();
    var runner = new SnippetRunner(request, ProjectFiles.NONE, DISCARDING_SINK);
    currentRunner = runner;
    if (isIdle.getAsBoolean()) {
      runner.run();
    }
    currentRunner = null;
    elapsedTime = elapsedTime.plusNanos(System.nanoTime() - startNanos);
  }

  private static List<RecordingRequest> readLessons() {
    Stream<RecordingRequest> lessonRequests =
        BundledSamples.readSamples().entrySet().stream()
            .map(
                sample ->
                    new RecordingRequest(
                        sample.getKey(), sample.getValue(), null, LESSON_BUDGET, 0));
    return Stream.concat(
            lessonRequests, Stream.of(RecordingRequest.of("long.js", LONG_RUN_SOURCE, null)))
        .toList();
  }
}
