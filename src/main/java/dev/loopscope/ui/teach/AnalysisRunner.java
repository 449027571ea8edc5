package dev.loopscope.ui.teach;

import dev.loopscope.replay.explore.ScheduleRecorder;
import dev.loopscope.text.TeachingText;
import dev.loopscope.ui.model.UserNotification;
import dev.loopscope.ui.model.WindowSession;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.application.Platform;

/** Runs analyses in the background and delivers only the most recently requested result. */
public final class AnalysisRunner {
  /** Runs all analyses, so that a long run never blocks the JavaFX thread. */
  private static final Executor ANALYSIS_EXECUTOR =
      Executors.newSingleThreadExecutor(
          Thread.ofPlatform().name("teaching-analysis").daemon().factory());

  private final WindowSession session;
  private int generation;
  private CompletableFuture<?> pendingResult = new CompletableFuture<>();

  public AnalysisRunner(WindowSession session) {
    this.session = session;
  }

  /**
   * Passes the value of {@code resultFuture} to {@code callback} on the JavaFX thread, unless
   * another result is requested or {@link #cancelPendingResult} is called first.
   */
  <T> void subscribeToResult(CompletableFuture<T> resultFuture, Consumer<T> callback) {
    cancelPendingResult();
    pendingResult = resultFuture;
    int expectedGeneration = generation;
    var unused =
        resultFuture.whenCompleteAsync(
            (value, exception) -> {
              if (expectedGeneration == generation) {
                deliverResult(resultFuture, callback);
              }
            },
            Platform::runLater);
  }

  /**
   * Runs {@code task} on {@code ANALYSIS_EXECUTOR} and delivers its result as {@link
   * #subscribeToResult} does.
   */
  public <T> void submitTask(Supplier<CompletableFuture<T>> task, Consumer<T> callback) {
    var resultFuture = new CompletableFuture<T>();
    subscribeToResult(resultFuture, callback);
    var unused =
        CompletableFuture.completedFuture(task)
            .thenComposeAsync(
                taskSupplier -> {
                  CompletableFuture<T> taskFuture =
                      resultFuture.isDone() ? resultFuture : taskSupplier.get();
                  var unusedCancellation =
                      resultFuture.whenComplete((value, exception) -> taskFuture.cancel(false));
                  return taskFuture;
                },
                ANALYSIS_EXECUTOR)
            .whenComplete(
                (value, exception) -> {
                  if (exception == null) {
                    resultFuture.complete(value);
                  } else {
                    resultFuture.completeExceptionally(exception);
                  }
                });
  }

  private <T> void deliverResult(CompletableFuture<T> resultFuture, Consumer<T> callback) {
    var unused =
        resultFuture
            .thenAccept(callback)
            .exceptionally(
                exception -> {
                  session
                      .getNotificationCenter()
                      .postNotification(
                          UserNotification.of(
                              UserNotification.Severity.ERROR,
                              TeachingText.FAILED.withArguments(exception)));
                  return null;
                });
  }

  /** Cancels {@code pendingResult} and discards its callback. */
  public void cancelPendingResult() {
    generation++;
    pendingResult.cancel(false);
  }

  /**
   * Creates a recorder for a task passed to {@link #submitTask}. Its futures complete on {@code
   * ANALYSIS_EXECUTOR}.
   */
  ScheduleRecorder createRecorder() {
    return request ->
        CompletableFuture.completedFuture(request)
            .thenComposeAsync(session.getRecording()::recordInBackground, Platform::runLater)
            .thenApplyAsync(replay -> replay, ANALYSIS_EXECUTOR);
  }
}
