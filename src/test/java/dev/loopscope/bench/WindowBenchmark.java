package dev.loopscope.bench;

import com.sun.management.OperatingSystemMXBean;
import dev.loopscope.recorder.Recorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.storage.DataDirectory;
import dev.loopscope.ui.MainWindow;
import dev.loopscope.ui.model.WindowSession;
import dev.loopscope.view.RunView;
import dev.loopscope.view.waterfall.WaterfallView;
import java.lang.management.ManagementFactory;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.logging.Level;
import java.util.logging.Logger;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;
import javafx.stage.Stage;

/** Benchmarks the main window at 1280x720 with the software rendering pipeline. */
final class WindowBenchmark {
  private static final Logger JAVAFX_LOG = Logger.getLogger("javafx");
  private static final int FRAME_COUNT = 240;
  private static final int IDLE_SECONDS = 5;

  private final Recorder recorder;
  private final DataDirectory dataDirectory;
  private WindowSession session;
  private Stage stage;

  WindowBenchmark(Recorder recorder, DataDirectory dataDirectory) {
    this.recorder = recorder;
    this.dataDirectory = dataDirectory;
  }

  void run() throws Exception {
    System.setProperty("prism.order", "sw");
    JAVAFX_LOG.setLevel(Level.SEVERE);
    Platform.startup(() -> {});
    try {
      CompletableFuture.runAsync(this::showWindow, Platform::runLater).join();
      BenchmarkSupport.measureMedianMillis(20, () -> openSnippet(BenchmarkSnippets.QUIZ));
      BenchmarkSupport.printRow(
          "Window: the quiz, from new text to its picture",
          "",
          "%.0f ms"
              .formatted(
                  BenchmarkSupport.measureMedianMillis(
                      21, () -> openSnippet(BenchmarkSnippets.QUIZ))));
      benchmarkMillionSteps();
      benchmarkFrameRate("10,000 queued callbacks", BenchmarkSnippets.QUEUED_TIMERS);
      benchmarkFrameRate("100,000 console lines", BenchmarkSnippets.CONSOLE_LINES);
      benchmarkWaterfall();
      benchmarkIdleCpu();
    } finally {
      Platform.exit();
    }
  }

  private void showWindow() {
    session = new WindowSession(dataDirectory, recorder);
    session.openInitialDocument(null);
    stage = new Stage();
    MainWindow.createAndShow(stage, session);
    stage.setWidth(1280);
    stage.setHeight(720);
  }

  /**
   * Opens {@code source}, waits until it is recorded and returns the milliseconds until its first
   * step was visible.
   */
  private double openSnippet(String source) {
    long startNanos = System.nanoTime();
    var firstStepNanos = new AtomicLong();
    String uniqueSource = source + "\n// " + startNanos;
    Platform.runLater(() -> session.getDocument().openSnippet("bench.js", uniqueSource, null));
    runFramesUntil(
        frameIndex -> {
          Replay replay = session.getPlayback().replayProperty().getValue();
          boolean isCurrentReplay =
              replay != null && replay.getRequest().source().equals(uniqueSource);
          if (isCurrentReplay && replay.getStepCount() > 0) {
            firstStepNanos.compareAndSet(0, System.nanoTime());
          }
          return isCurrentReplay && replay.getRunResult() != null;
        });
    return (firstStepNanos.get() - startNanos) / 1e6;
  }

  private void benchmarkMillionSteps() throws Exception {
    openSnippet(BenchmarkSnippets.createPromiseChain(1_000));
    var firstStepMillis = new double[1];
    double totalMillis =
        BenchmarkSupport.measureMillis(
            () -> firstStepMillis[0] = openSnippet(BenchmarkSnippets.MILLION_STEPS));
    BenchmarkSupport.printRow(
        "Window: a million steps",
        "first in 200 ms, all in 3 s",
        "first in %.0f ms, all in %.1f s, %.0f MB of live heap"
            .formatted(
                firstStepMillis[0], totalMillis / 1000, BenchmarkSupport.measureHeapMegabytes()));
    BenchmarkSupport.printRow(
        "Window: scrubbing them",
        "60 frames a second",
        "%.0f".formatted(measureScrubbingFrameRate()));
  }

  private void benchmarkFrameRate(String workloadName, String source) {
    openSnippet(source);
    double scrubbingFrameRate = measureScrubbingFrameRate();
    Platform.runLater(
        () -> {
          session.getPlayback().seekToStep(session.getPlayback().getStepCount() * 2 / 3);
          session.getPlayback().speedProperty().setValue(4.0);
          session.getPlayback().play();
        });
    double playbackFrameRate = measureFrameRate(frameIndex -> {});
    Platform.runLater(() -> session.getPlayback().pause());
    BenchmarkSupport.printRow(
        "Window: " + workloadName,
        "60 frames a second",
        "%.0f playing at 4x, %.0f scrubbing".formatted(playbackFrameRate, scrubbingFrameRate));
  }

  /**
   * Returns the frames per second while seeking from the first step to the last and back, with one
   * seek per frame.
   */
  private double measureScrubbingFrameRate() {
    return measureFrameRate(
        frameIndex ->
            session
                .getPlayback()
                .seekToStep(
                    (int)
                        ((session.getPlayback().getStepCount() - 1)
                            * Math.sin(Math.PI * frameIndex / FRAME_COUNT))));
  }

  /**
   * Calls {@code frameAction} in each frame of two passes, and returns the frames per second of the
   * second pass.
   */
  private double measureFrameRate(IntConsumer frameAction) {
    long startNanos = 0;
    for (int pass = 0; pass < 2; pass++) {
      startNanos = System.nanoTime();
      runFramesUntil(
          frameIndex -> {
            frameAction.accept(frameIndex);
            return frameIndex == FRAME_COUNT - 1;
          });
    }
    return FRAME_COUNT * 1e9 / (System.nanoTime() - startNanos);
  }

  private void benchmarkWaterfall() throws Exception {
    openSnippet(BenchmarkSnippets.WATERFALL_ROWS);
    double openMillis =
        BenchmarkSupport.measureMillis(
            () -> {
              Platform.runLater(() -> session.runViewProperty().set(RunView.WATERFALL));
              runFramesUntil(
                  frameIndex -> stage.getScene().lookup(".waterfall-view .row-name") != null);
            });
    double scrubbingFrameRate = measureScrubbingFrameRate();
    Platform.runLater(() -> session.getPlayback().seekToStep(session.getPlayback().getStepCount()));
    WaterfallView view =
        CompletableFuture.supplyAsync(
                () -> (WaterfallView) stage.getScene().lookup(".waterfall-view"),
                Platform::runLater)
            .join();
    // Each frame scrolls by more than a page, so that no row is drawn twice in succession.
    double scrollingFrameRate =
        measureFrameRate(frameIndex -> view.scrollBy(frameIndex < FRAME_COUNT / 2 ? -41 : 41));
    Platform.runLater(() -> session.runViewProperty().set(RunView.LOOP));
    BenchmarkSupport.printRow(
        "Window: a waterfall of 10,000 rows",
        "60 frames a second",
        "%.0f scrolling, %.0f scrubbing; opens in %.0f ms"
            .formatted(scrollingFrameRate, scrubbingFrameRate, openMillis));
  }

  private void benchmarkIdleCpu() throws InterruptedException {
    openSnippet(BenchmarkSnippets.QUIZ);
    var operatingSystemBean = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    TimeUnit.SECONDS.sleep(IDLE_SECONDS);
    long startCpuNanos = operatingSystemBean.getProcessCpuTime();
    TimeUnit.SECONDS.sleep(IDLE_SECONDS);
    BenchmarkSupport.printRow(
        "Window: paused",
        "no CPU use",
        "%.1f%% of a core"
            .formatted(
                (operatingSystemBean.getProcessCpuTime() - startCpuNanos) / 1e7 / IDLE_SECONDS));
  }

  private static void runFramesUntil(IntPredicate stopCondition) {
    var completion = new CompletableFuture<Void>();
    Platform.runLater(
        new AnimationTimer() {
              private int frameIndex;

              @Override
              public void handle(long nowNanos) {
                if (stopCondition.test(frameIndex++)) {
                  stop();
                  completion.complete(null);
                }
              }
            }
            ::start);
    completion.join();
  }
}
