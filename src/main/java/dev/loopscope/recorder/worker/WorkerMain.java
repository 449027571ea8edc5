package dev.loopscope.recorder.worker;

import dev.loopscope.recorder.protocol.ErrorReport;
import dev.loopscope.recorder.protocol.WorkerMessage;
import dev.loopscope.snippet.ProjectEntry;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.RecordingRequest;
import java.io.DataInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * The entry point of the worker process. It reads requests from standard input and writes responses
 * to standard output.
 */
public final class WorkerMain {
  /** The interval at which steps are flushed, so that few are lost if the worker is killed. */
  private static final Duration FLUSH_INTERVAL = Duration.ofMillis(25);

  /** The time to wait for a request before starting the warm-up. */
  private static final Duration WARM_UP_IDLE_TIMEOUT = Duration.ofMillis(400);

  private final PipeTraceSink pipeSink = new PipeTraceSink();
  private final HeapMonitor heapMonitor = new HeapMonitor();
  private final BlockingQueue<SnippetRunner> pendingRunners = new LinkedBlockingQueue<>();
  private final ScheduledExecutorService flushScheduler = Executors.newScheduledThreadPool(1);
  private final EngineWarmUp warmUp = new EngineWarmUp();

  private WorkerMain() {}

  public static void main(String[] args) throws InterruptedException {
    System.setOut(System.err); // Library output must not corrupt the message stream.
    Thread.setDefaultUncaughtExceptionHandler((thread, throwable) -> haltProcess(throwable));
    var worker = new WorkerMain();
    Thread.ofPlatform().name("message-reader").start(worker::readMessages);
    worker.processRequests();
  }

  private void readMessages() {
    WorkerMessage.warmUpCodec();
    var inputStream = new DataInputStream(System.in);
    Optional<SnippetRunner> latestRunner = Optional.empty();
    var projectFiles = new RemoteProjectFiles(pipeSink);
    try {
      while (true) {
        WorkerMessage message = WorkerMessage.read(inputStream);
        switch (message.getKind()) {
          case ENTRY -> projectFiles.onResponse(message.decodePayload(ProjectEntry.class));
          case RECORD -> {
            projectFiles = new RemoteProjectFiles(pipeSink);
            latestRunner =
                Optional.of(
                    new SnippetRunner(
                        message.decodePayload(RecordingRequest.class), projectFiles, pipeSink));
            pendingRunners.add(latestRunner.get());
            warmUp.cancelCurrentRun();
          }
          case CANCEL ->
              latestRunner.ifPresent(
                  runner -> runner.cancelRun(message.decodePayload(LocalizableText.class)));
          case DIAGNOSE_TIMEOUT ->
              pipeSink.sendMessage(
                  WorkerMessage.of(
                      WorkerMessage.Kind.TIMEOUT_CAUSE, TimeoutDiagnoser.findCauseKey()));
          default -> throw new IOException("unexpected " + message.getKind());
        }
      }
    } catch (IOException pipeClosed) {
      Runtime.getRuntime().halt(0);
    }
  }

  private void processRequests() throws InterruptedException {
    warmUp.loadEngine(pendingRunners::isEmpty);
    while (true) {
      SnippetRunner nextRunner =
          warmUp.isDone()
              ? pendingRunners.take()
              : pendingRunners.poll(WARM_UP_IDLE_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
      if (nextRunner == null) {
        warmUp.runWhileIdle(pendingRunners::isEmpty);
      } else {
        runSnippet(nextRunner);
        if (HeapMonitor.isRetainingOldRuns()) {
          Runtime.getRuntime().halt(0); // The parent starts a new worker for the next request.
        }
      }
    }
  }

  private void runSnippet(SnippetRunner runner) {
    long periodMillis = FLUSH_INTERVAL.toMillis();
    Future<?> flushTask =
        flushScheduler.scheduleWithFixedDelay(
            () -> flushAndCheckHeap(runner), periodMillis, periodMillis, TimeUnit.MILLISECONDS);
    ErrorReport errorReport = null;
    try {
      runner.run();
    } catch (RuntimeException | Error throwable) {
      if (isOutOfMemory(throwable)) {
        haltProcess(throwable);
      }
      errorReport = ErrorReport.of(throwable);
    }
    flushTask.cancel(false);
    flushAndCheckHeap(runner);
    if (errorReport == null) {
      pipeSink.sendResult();
    } else {
      pipeSink.sendMessage(WorkerMessage.of(WorkerMessage.Kind.RUN_FAILED, errorReport));
    }
  }

  /** Flushes the steps of {@code runner} and halts the process if the heap is exhausted. */
  private void flushAndCheckHeap(SnippetRunner runner) {
    try {
      runner.flushSteps();
      if (heapMonitor.isExhausted()) {
        Runtime.getRuntime().halt(WorkerMessage.OUT_OF_MEMORY_EXIT_STATUS);
      }
    } catch (OutOfMemoryError e) {
      haltProcess(e);
    }
  }

  /**
   * Halts the JVM. After an {@link OutOfMemoryError} any state may be inconsistent, so the parent
   * starts a new worker.
   */
  private static void haltProcess(Throwable throwable) {
    boolean isOutOfMemory = isOutOfMemory(throwable);
    if (!isOutOfMemory) {
      System.err.print(ErrorReport.of(throwable).stackTrace());
    }
    Runtime.getRuntime().halt(isOutOfMemory ? WorkerMessage.OUT_OF_MEMORY_EXIT_STATUS : 1);
  }

  private static boolean isOutOfMemory(Throwable throwable) {
    return ErrorReport.findRootCause(throwable) instanceof OutOfMemoryError;
  }
}
