package dev.loopscope.recorder;

import dev.loopscope.recorder.protocol.WorkerMessage;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.RecorderText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.ResourceLimits;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.TraceSink;
import java.io.IOException;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * Records snippets sequentially in a warmed-up worker process, which is restarted when necessary.
 * All methods are thread-safe and none blocks on the worker.
 */
public final class Recorder implements AutoCloseable {
  private static final ThreadFactory THREAD_FACTORY =
      Thread.ofPlatform().name("recorder-", 1).daemon().factory();

  private final ExecutorService requestExecutor = Executors.newSingleThreadExecutor(THREAD_FACTORY);
  private final ScheduledExecutorService timeoutScheduler =
      Executors.newScheduledThreadPool(1, THREAD_FACTORY);
  private @Nullable WorkerProcess worker;
  private @Nullable RecordingTask latestTask;
  private boolean closed;

  private Recorder() {
    requestExecutor.execute(this::prepareWorker);
  }

  /**
   * Creates a recorder and starts its worker. Call it early, so that the worker initializes
   * concurrently with the caller.
   */
  public static Recorder start() {
    return new Recorder();
  }

  /**
   * Records {@code request} and cancels the previous recording. {@code sink} is called from
   * background threads, one call at a time. It always receives a start and an end notification,
   * after those of the previous sink.
   *
   * @return a future that completes with the result after {@code sink} has received it
   */
  public synchronized CompletableFuture<RunResult> recordSnippet(
      RecordingRequest request, TraceSink sink) {
    cancelLatestTask(RecorderText.SUPERSEDED);
    var guardedSink = new GuardedTraceSink(request, sink);
    if (request.source().length() > ResourceLimits.MAX_SOURCE_CHARS) {
      requestExecutor.execute(
          () -> guardedSink.onFinished(ResourceLimits.createSourceTooLongResult()));
    } else {
      var task = new RecordingTask(request, guardedSink, timeoutScheduler);
      latestTask = task;
      requestExecutor.execute(() -> executeTask(task));
    }
    return guardedSink.getResultFuture();
  }

  /**
   * Ends the current run, if any, with the outcome {@code LIMIT}. The steps recorded so far remain
   * playable.
   */
  public void stopRecording() {
    cancelLatestTask(RecorderText.STOPPED);
  }

  /** Stops the current run and terminates the worker. */
  @Override
  public synchronized void close() {
    stopRecording();
    closed = true;
    latestTask = null;
    if (worker != null) {
      worker.killProcess();
    }
    if (!requestExecutor.isShutdown()) {
      requestExecutor.execute(timeoutScheduler::shutdownNow);
      requestExecutor.shutdown();
    }
  }

  private synchronized void cancelLatestTask(TextKey reasonKey) {
    if (latestTask != null) {
      latestTask.cancelRun(reasonKey.toText());
    }
  }

  private void executeTask(RecordingTask task) {
    try {
      OptionalInt exitStatus = tryRunTask(task);
      if (exitStatus.isPresent() && task.isRetryable()) {
        exitStatus = tryRunTask(task); // Retry: the worker had exited while idle.
      }
      if (exitStatus.isPresent()) {
        task.abortAfterWorkerExit(createExitResult(exitStatus.getAsInt()));
        prepareWorker();
      }
    } catch (IOException e) {
      LocalizableText message =
          RecorderText.CANNOT_START.withArguments(String.valueOf(e.getMessage()));
      task.abortAfterWorkerExit(
          RunResult.of(RunResult.Outcome.INTERNAL_ERROR, message, SourceSpan.NONE));
    }
  }

  /** Runs {@code task} on the worker. Returns the worker's exit status if it terminated. */
  private OptionalInt tryRunTask(RecordingTask task) throws IOException {
    WorkerProcess process = getOrStartWorker();
    if (task.runOnWorker(process)) {
      return OptionalInt.empty();
    }
    synchronized (this) {
      worker = null;
    }
    return OptionalInt.of(process.waitForExit());
  }

  private static RunResult createExitResult(int exitStatus) {
    return exitStatus == WorkerMessage.OUT_OF_MEMORY_EXIT_STATUS
        ? RunResult.of(
            RunResult.Outcome.LIMIT,
            RecorderText.MEMORY_LIMIT.withArguments(0, ResourceLimits.MAX_HEAP_MB),
            SourceSpan.NONE)
        : RunResult.of(
            RunResult.Outcome.INTERNAL_ERROR,
            RecorderText.WORKER_EXITED.withArguments(exitStatus, InternalErrors.LOG.getFile()),
            SourceSpan.NONE);
  }

  private void prepareWorker() {
    try {
      getOrStartWorker();
    } catch (IOException e) {
      // The next request retries the start and reports a failure to its sink.
    }
  }

  synchronized WorkerProcess getOrStartWorker() throws IOException {
    if (closed) {
      throw new IOException("the recorder is closed");
    }
    if (worker == null) {
      worker = new WorkerProcess();
    }
    return worker;
  }
}
