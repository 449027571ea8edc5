package dev.loopscope.ui.model;

import static java.util.Objects.requireNonNull;

import dev.loopscope.replay.Replay;
import dev.loopscope.replay.ReplayBuilder;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.StepChunk;
import dev.loopscope.trace.TraceSink;
import dev.loopscope.trace.UnitConversions;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import javafx.application.Platform;
import org.jspecify.annotations.Nullable;

/**
 * Indexes a trace on a background thread and publishes the latest replay to the JavaFX application
 * thread, coalescing updates.
 */
final class ReplayPublisher implements TraceSink {
  /**
   * Throttles publishing during a long run, so that redrawing the timeline does not slow the
   * recording.
   */
  private static final long MIN_PUBLISH_INTERVAL_NANOS =
      250 * UnitConversions.NANOS_PER_MILLISECOND;

  private final ReplayBuilder builder;
  private final Consumer<Replay> replayConsumer;
  private final AtomicReference<@Nullable Replay> latestReplay = new AtomicReference<>();
  private long nextPublishNanos = System.nanoTime();

  ReplayPublisher(RecordingRequest request, Consumer<Replay> replayConsumer) {
    builder = new ReplayBuilder(request);
    this.replayConsumer = replayConsumer;
  }

  @Override
  public void onStarted(HostType host) {
    builder.onStarted(host);
  }

  @Override
  public void addChunk(StepChunk chunk) {
    builder.addChunk(chunk);
    if (System.nanoTime() - nextPublishNanos >= 0) {
      publishReplay();
    }
  }

  @Override
  public void onFileRead(String path) {
    builder.onFileRead(path);
  }

  @Override
  public void onFinished(RunResult runResult) {
    builder.onFinished(runResult);
    publishReplay();
  }

  private void publishReplay() {
    nextPublishNanos = System.nanoTime() + MIN_PUBLISH_INTERVAL_NANOS;
    if (latestReplay.getAndSet(builder.build()) == null) {
      Platform.runLater(() -> replayConsumer.accept(requireNonNull(latestReplay.getAndSet(null))));
    }
  }
}
