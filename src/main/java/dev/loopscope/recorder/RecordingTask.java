package dev.loopscope.recorder;

import dev.loopscope.recorder.protocol.ErrorReport;
import dev.loopscope.recorder.protocol.WorkerMessage;
import dev.loopscope.snippet.ProjectDirectory;
import dev.loopscope.snippet.ProjectEntry;
import dev.loopscope.storage.DataDirectory;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.RecorderText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.ResourceLimits;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.StepChunk;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The execution of one request on a worker. It relays the trace and ends the run on cancellation or
 * timeout.
 */
final class RecordingTask {
  /**
   * The time allowed for a cancelled run to end, after which it is aborted with the steps received
   * so far.
   */
  private static final Duration CANCEL_TIMEOUT = Duration.ofMillis(100);

  /**
   * The time allowed for a worker to become idle before it is killed. Starting a new worker takes
   * about as long.
   */
  private static final Duration KILL_TIMEOUT = Duration.ofMillis(500);

  /**
   * The time allowed for a worker, which may be low on memory, to report the cause of a timeout.
   */
  private static final Duration DIAGNOSIS_TIMEOUT = Duration.ofSeconds(3);

  private static final Duration SAMPLE_INTERVAL = Duration.ofMillis(250);

  private final RecordingRequest request;
  private final GuardedTraceSink guardedSink;
  private final ScheduledExecutorService timeoutScheduler;
  private final TimeLimit timeLimit;
  private final List<Future<?>> scheduledTimeouts = new ArrayList<>();
  private @Nullable WorkerProcess worker;
  private @Nullable LocalizableText cancelReason;
  private boolean killed;

  RecordingTask(
      RecordingRequest request,
      GuardedTraceSink guardedSink,
      ScheduledExecutorService timeoutScheduler) {
    this.request = request;
    this.guardedSink = guardedSink;
    this.timeoutScheduler = timeoutScheduler;
    timeLimit = new TimeLimit(request.budget());
  }

  /**
   * Runs the request on {@code process} until the run ends or the worker exits. Returns whether the
   * worker is still alive.
   */
  boolean runOnWorker(WorkerProcess process) {
    if (!sendRequest(process)) {
      abortWithCancelReason();
      return true;
    }
    try {
      RunResult result = relayMessages(process);
      boolean isWorkerAlive = releaseWorker();
      guardedSink.onFinished(result);
      return isWorkerAlive;
    } catch (IOException e) {
      releaseWorker();
      return false;
    }
  }

  /**
   * Returns whether the run has neither started nor been cancelled, so it can be retried on a new
   * worker.
   */
  boolean isRetryable() {
    return !guardedSink.hasStarted() && getCancelReason() == null;
  }

  /**
   * Ends a run whose worker has exited, with {@code cancelReason} if it is set and otherwise {@code
   * fallbackResult}.
   */
  void abortAfterWorkerExit(RunResult fallbackResult) {
    if (getCancelReason() == null) {
      guardedSink.onFinished(fallbackResult);
    } else {
      abortWithCancelReason();
    }
  }

  synchronized void cancelRun(LocalizableText reason) {
    if (cancelReason != null || guardedSink.getResultFuture().isDone()) {
      return;
    }
    cancelReason = reason;
    scheduleTimeout(CANCEL_TIMEOUT, this::abortWithCancelReason);
    if (worker != null) {
      worker.sendMessage(WorkerMessage.Kind.CANCEL, reason);
      scheduleTimeout(
          Collections.max(List.of(KILL_TIMEOUT, worker.getRemainingLoadTime())), this::killWorker);
    }
  }

  private synchronized boolean sendRequest(WorkerProcess process) {
    if (cancelReason != null) {
      return false;
    }
    worker = process;
    process.sendMessage(WorkerMessage.Kind.RECORD, request);
    long startNanos = System.nanoTime();
    scheduleTimeout(SAMPLE_INTERVAL, () -> checkTimeLimit(startNanos));
    return true;
  }

  private RunResult relayMessages(WorkerProcess process) throws IOException {
    var projectFiles =
        new ProjectDirectory(
            request.directory() == null ? null : Path.of(request.directory()),
            DataDirectory.findPackageDirectory());
    while (true) {
      WorkerMessage message = process.receiveMessage();
      switch (message.getKind()) {
        case RUN_STARTED -> guardedSink.onStarted(message.decodePayload(HostType.class));
        case CHUNK -> guardedSink.addChunk(new StepChunk(message.getPayload()));
        case TIMEOUT_CAUSE -> cancelAsTimedOut(message.decodePayload(RecorderText.class));
        case RUN_ENDED -> {
          return message.decodePayload(RunResult.class);
        }
        case READ_ENTRY -> {
          String path = message.decodePayload(String.class);
          ProjectEntry entry = projectFiles.readEntry(path);
          process.sendMessage(WorkerMessage.Kind.ENTRY, entry);
          if (entry.kind() == ProjectEntry.Kind.FILE) {
            guardedSink.onFileRead(path);
          }
        }
        case RUN_FAILED -> {
          return InternalErrors.reportError(message.decodePayload(ErrorReport.class));
        }
        default -> throw new IOException("unexpected " + message.getKind());
      }
    }
  }

  private synchronized boolean releaseWorker() {
    worker = null;
    scheduledTimeouts.forEach(timeout -> timeout.cancel(false));
    return !killed;
  }

  private synchronized void checkTimeLimit(long startNanos) {
    if (worker == null) {
      return;
    }
    Duration realTime = Duration.ofNanos(System.nanoTime() - startNanos);
    switch (timeLimit.checkSample(worker.isEngineLoaded(), worker.getCpuTime(), realTime)) {
      case WITHIN_LIMIT -> scheduleTimeout(SAMPLE_INTERVAL, () -> checkTimeLimit(startNanos));
      case REAL_TIME_EXCEEDED ->
          cancelRun(
              RecorderText.REAL_TIME_LIMIT.withArguments(timeLimit.getRealTimeLimit().toSeconds()));
      case CPU_TIME_EXCEEDED -> {
        worker.sendMessage(WorkerMessage.Kind.DIAGNOSE_TIMEOUT, "");
        scheduleTimeout(DIAGNOSIS_TIMEOUT, () -> cancelAsTimedOut(RecorderText.TIME_LIMIT));
      }
    }
  }

  private void cancelAsTimedOut(TextKey messageKey) {
    cancelRun(
        messageKey.withArguments(
            timeLimit.getCpuTimeLimit().toSeconds(), ResourceLimits.MAX_HEAP_MB));
  }

  private void abortWithCancelReason() {
    guardedSink.abortRun(Objects.requireNonNull(getCancelReason()));
  }

  private synchronized void killWorker() {
    if (worker != null) {
      killed = true;
      worker.killProcess();
    }
  }

  private synchronized @Nullable LocalizableText getCancelReason() {
    return cancelReason;
  }

  private void scheduleTimeout(Duration delay, Runnable action) {
    scheduledTimeouts.add(timeoutScheduler.schedule(action, delay.toNanos(), TimeUnit.NANOSECONDS));
  }
}
