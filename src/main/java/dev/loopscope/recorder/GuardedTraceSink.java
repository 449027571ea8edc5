package dev.loopscope.recorder;

import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.StepChunk;
import dev.loopscope.trace.TraceSink;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/**
 * Enforces the {@link TraceSink} contract regardless of how a run ends: calls are serialized, the
 * start and the end are each reported exactly once, and no call follows the end.
 */
final class GuardedTraceSink implements TraceSink {
  private final RecordingRequest request;
  private final TraceSink delegate;
  private final CompletableFuture<RunResult> resultFuture = new CompletableFuture<>();
  private boolean started;
  private boolean closed;

  GuardedTraceSink(RecordingRequest request, TraceSink delegate) {
    this.request = request;
    this.delegate = delegate;
  }

  CompletableFuture<RunResult> getResultFuture() {
    return resultFuture;
  }

  synchronized boolean hasStarted() {
    return started;
  }

  @Override
  public synchronized void onStarted(HostType host) {
    if (!started) {
      started = true;
      invokeDelegate(() -> delegate.onStarted(host));
    }
  }

  @Override
  public synchronized void addChunk(StepChunk chunk) {

    invokeDelegate(() -> delegate.addChunk(chunk));
  }

  @Override
  public synchronized void onFileRead(String path) {
    invokeDelegate(() -> delegate.onFileRead(path));
  }

  @Override
  public synchronized void onFinished(RunResult runResult) {
    onStarted(Objects.requireNonNullElse(request.hostType(), HostType.BROWSER));
    invokeDelegate(
        () -> {
          closed = true;
          delegate.onFinished(runResult);
          resultFuture.complete(runResult);
        });
  }

  /**
   * Ends the run with the steps received so far. The last step is not necessarily where execution
   * stalled.
   */
  synchronized void abortRun(LocalizableText reason) {
    onFinished(RunResult.of(RunResult.Outcome.LIMIT, reason, SourceSpan.NONE));
  }

  private void invokeDelegate(Runnable sinkCall) {
    try {
      if (!closed) {
        sinkCall.run();
      }
    } catch (RuntimeException | Error e) {
      closed = true;
      resultFuture.completeExceptionally(e);
    }
  }
}
