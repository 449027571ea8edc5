package dev.loopscope.ui.model;

import dev.loopscope.replay.Replay;
import dev.loopscope.replay.findings.BugFinder;
import dev.loopscope.replay.findings.Finding;
import dev.loopscope.text.FindingText;
import dev.loopscope.trace.RecordingRequest;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** Checks each finished run in the background, and decides when its findings may be displayed. */
public final class FindingsModel {
  private static final Executor ANALYSIS_EXECUTOR =
      Executors.newSingleThreadExecutor(
          Thread.ofPlatform().name("findings-analysis").daemon().factory());

  /** Lets the window draw a new run before the analysis competes with it for a core. */
  private static final long ANALYSIS_DELAY_MILLIS = 150;

  private final WindowSession session;
  private final ObjectProperty<@Nullable Report> visibleReport = new SimpleObjectProperty<>();
  private @Nullable Report latestReport;
  private CompletableFuture<Void> cancellation = new CompletableFuture<>();

  /** Whether playback has reached the last step since the document or presentation was opened. */
  private boolean hasPlayedToEnd;

  /** The {@code findings} of {@code replay}, of which there is at least one. */
  public record Report(Replay replay, List<Finding> findings) {}

  FindingsModel(WindowSession session) {
    this.session = session;
    ObservableValue<Boolean> atEnd = session.getCourseModel().atEndProperty();
    session.getPlayback().replayProperty().subscribe((oldReplay, replay) -> startAnalysis(replay));
    session
        .getRecording()
        .staleProperty()
        .subscribe(
            (wasStale, isStale) -> {
              if (isStale) {
                cancellation.complete(null);
              }
            });
    session.outputHiddenProperty().subscribe((wasHidden, isHidden) -> updateVisibleReport());
    session
        .presentingProperty()
        .subscribe(
            (wasPresenting, isPresenting) ->
                setPlayedToEnd(isPresenting ? atEnd.getValue() : hasPlayedToEnd));
    atEnd.subscribe((wasAtEnd, isAtEnd) -> setPlayedToEnd(hasPlayedToEnd || isAtEnd));
    session
        .getDocument()
        .addChangeListener(
            cause -> {
              if (cause == SnippetDocument.ChangeCause.OPENED
                  || cause == SnippetDocument.ChangeCause.REPLACED) {
                latestReport = null;
                setPlayedToEnd(false);
              }
            });
  }

  /**
   * The latest findings, or null if there are none or they would reveal an answer. After an edit,
   * they describe the previous run until the new one is checked.
   */
  public ObservableValue<@Nullable Report> visibleReportProperty() {
    return visibleReport;
  }

  /** Returns the visible findings if their spans and steps are valid in the window, else none. */
  public List<Finding> getCurrentFindings() {
    Report report = visibleReport.get();
    return report != null
            && !session.getRecording().staleProperty().get()
            && report.replay().equals(session.getPlayback().replayProperty().getValue())
        ? report.findings()
        : List.of();
  }

  private void startAnalysis(@Nullable Replay replay) {
    cancellation.complete(null);
    if (replay == null || replay.getRunResult() == null) {
      return;
    }
    var newCancellation = new CompletableFuture<Void>();
    cancellation = newCancellation;
    CompletableFuture.delayedExecutor(
            ANALYSIS_DELAY_MILLIS, TimeUnit.MILLISECONDS, ANALYSIS_EXECUTOR)
        .execute(() -> analyzeReplay(replay, newCancellation));
  }

  /** Runs on {@code ANALYSIS_EXECUTOR}. It publishes nothing once {@code cancelled} is done. */
  private void analyzeReplay(Replay replay, CompletableFuture<Void> cancelled) {
    if (cancelled.isDone()) {
      return;
    }
    var unused =
        CompletableFuture.completedFuture(replay)
            .thenApply(BugFinder::findBugs)
            .thenCompose(
                findings -> {
                  Platform.runLater(() -> publishFindings(replay, findings, cancelled));
                  var search = BugFinder.searchForBugs(replay, findings, this::recordVariant);
                  var unusedCancellation = cancelled.thenRun(() -> search.cancel(false));
                  return search;
                })
            .whenCompleteAsync(
                (findings, exception) -> {
                  if (exception == null) {
                    publishFindings(replay, findings, cancelled);
                  } else if (!cancelled.isDone()) {
                    publishFindings(replay, List.of(), cancelled);
                    session
                        .getNotificationCenter()
                        .postNotification(
                            UserNotification.of(
                                UserNotification.Severity.ERROR,
                                FindingText.ANALYSIS_FAILED.withArguments(exception)));
                  }
                },
                Platform::runLater);
  }

  private CompletableFuture<Replay> recordVariant(RecordingRequest request) {
    return CompletableFuture.completedFuture(request)
        .thenComposeAsync(session.getRecording()::recordInBackground, Platform::runLater)
        .thenApplyAsync(replay -> replay, ANALYSIS_EXECUTOR);
  }

  private void publishFindings(
      Replay replay, List<Finding> findings, CompletableFuture<Void> cancelled) {
    if (!cancelled.isDone()) {
      latestReport = findings.isEmpty() ? null : new Report(replay, findings);
      updateVisibleReport();
    }
  }

  private void setPlayedToEnd(boolean newValue) {
    hasPlayedToEnd = newValue;
    updateVisibleReport();
  }

  private void updateVisibleReport() {
    boolean isTeaching =
        session.presentingProperty().get()
            || session.getCourseModel().currentLessonProperty().getValue() != null;
    boolean isHidden = session.outputHiddenProperty().get() || (isTeaching && !hasPlayedToEnd);
    visibleReport.set(isHidden ? null : latestReport);
  }
}
