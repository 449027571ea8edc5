package dev.loopscope.ui.model;

import dev.loopscope.recorder.InternalErrors;
import dev.loopscope.recorder.Recorder;
import dev.loopscope.recorder.protocol.ErrorReport;
import dev.loopscope.replay.Replay;
import dev.loopscope.snippet.SnippetReader;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RecordingBudget;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.RunResult;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import javafx.animation.Animation;
import javafx.animation.PauseTransition;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** Synchronizes the replay with the document by starting a new recording after every change. */
public final class RecordingController {
  private static final Duration TYPING_DEBOUNCE_DELAY = Duration.millis(300);
  private static final Duration SLOW_RECORDING_THRESHOLD = Duration.millis(500);
  private static final int LAST_STEP_INDEX = Integer.MAX_VALUE;

  private final SnippetDocument document;
  private final Recorder recorder;
  private final PlaybackController playback;
  private final PauseTransition debounceTimer = new PauseTransition(TYPING_DEBOUNCE_DELAY);
  private final ObjectProperty<@Nullable HostType> selectedHost = new SimpleObjectProperty<>();
  private final BooleanProperty stale = new SimpleBooleanProperty(true);
  private final BooleanProperty busy = new SimpleBooleanProperty();
  private final BooleanProperty slow = new SimpleBooleanProperty();
  private final PauseTransition slowRecordingTimer = new PauseTransition(SLOW_RECORDING_THRESHOLD);
  private @Nullable Runnable onUpToDate;
  private final Deque<BackgroundRecording> backgroundQueue = new ArrayDeque<>();
  private @Nullable BackgroundRecording activeBackgroundRecording;
  private RecordingBudget budget = RecordingBudget.STANDARD;
  private Runnable onExplore = () -> {};
  private int generation;
  private int requestedStepIndex;

  private record BackgroundRecording(RecordingRequest request, CompletableFuture<Replay> result) {}

  public RecordingController(
      SnippetDocument document, Recorder recorder, PlaybackController playback) {
    this.document = document;
    this.recorder = recorder;
    this.playback = playback;
    debounceTimer.setOnFinished(event -> recordDocument(RecordingBudget.SHORT, requestedStepIndex));
    // The first recording includes worker startup time, which must not count as slow.
    slowRecordingTimer.setOnFinished(event -> slow.set(true));
    slowRecordingTimer.setDelay(SLOW_RECORDING_THRESHOLD.multiply(4));
    document.addChangeListener(this::onDocumentChanged);
  }

  /** The host selected by the user, or null to detect it from the snippet. */
  public ObservableValue<@Nullable HostType> selectedHostProperty() {
    return selectedHost;
  }

  public void selectHost(@Nullable HostType newHost) {
    selectedHost.set(newHost);
    recordDocument(RecordingBudget.STANDARD, 0);
  }

  /**
   * Whether the replay was recorded from an older version of the text, so that its spans are
   * invalid in the editor.
   */
  public ReadOnlyBooleanProperty staleProperty() {
    return stale;
  }

  /** Whether the document's recording is pending or in progress. */
  public ReadOnlyBooleanProperty busyProperty() {
    return busy;
  }

  /**
   * Whether the recording has exceeded {@code SLOW_RECORDING_THRESHOLD}, after which the user is
   * offered Stop.
   */
  public ReadOnlyBooleanProperty slowProperty() {
    return slow;
  }

  /**
   * Runs {@code action} once the replay matches the current text. The action is discarded if the
   * text changes first.
   */
  public void runWhenUpToDate(Runnable action) {
    if (!stale.get()) {
      action.run();
      return;
    }
    if (debounceTimer.getStatus() == Animation.Status.RUNNING) {
      recordDocument(RecordingBudget.STANDARD, 0);
    }
    onUpToDate = action;
  }

  /** Seeks to {@code stepIndex} once the recording of the current text has reached that step. */
  public void seekWhenRecorded(int stepIndex) {
    runWhenUpToDate(() -> playback.seekToStep(stepIndex));
    requestedStepIndex = stepIndex;
  }

  void close() {
    debounceTimer.stop();
    invalidateReplay();
  }

  /** Stops the recording in progress. The steps recorded so far remain playable. */
  public void stopRecording() {
    if (busy.get()) {
      recorder.stopRecording();
    }
  }

  /** Records again with a larger budget and keeps the current step index. */
  public void extendRecording() {
    recordDocument(budget.withExtendedLimits(), playback.getStepIndex());
  }

  /** Sets the action that {@link #exploreRaces} runs. */
  public void setOnExplore(Runnable action) {
    onExplore = action;
  }

  /** Records every schedule of the document, and lists their outputs. */
  public void exploreRaces() {
    onExplore.run();
  }

  /** Makes the pending replay open at its last step. */
  public void requestLastStep() {
    requestedStepIndex = LAST_STEP_INDEX;
  }

  /** Records again with the same budget and keeps the current step index. */
  public void repeatRecording() {
    recordDocument(budget, playback.getStepIndex());
  }

  /**
   * Queues {@code request} at a lower priority than the document's recording, which it does not
   * affect. The returned future completes on the JavaFX application thread. Cancel it if the result
   * is no longer needed.
   */
  public CompletableFuture<Replay> recordInBackground(RecordingRequest request) {
    var backgroundRecording = new BackgroundRecording(request, new CompletableFuture<>());
    backgroundQueue.add(backgroundRecording);
    startNextBackgroundRecording();
    return backgroundRecording.result();
  }

  private void onDocumentChanged(SnippetDocument.ChangeCause cause) {
    switch (cause) {
      case TYPED -> debounceRecording();
      case PASTED -> recordDocument(RecordingBudget.STANDARD, 0);
      case OPENED, REPLACED -> selectHost(null);
      case DIRECTIVE_EDITED, RELOADED ->
          recordDocument(
              budget.equals(RecordingBudget.SHORT) ? RecordingBudget.STANDARD : budget,
              getStepIndexToRestore());
      case SAVED -> {
        Replay replay = playback.replayProperty().getValue();
        if (replay == null
            || !replay.getRequest().fileName().equals(document.nameProperty().getValue())) {
          repeatRecording(); // The file extension can change the source type to module or HTML.
        }
      }
    }
  }

  private int getStepIndexToRestore() {
    return stale.get() ? requestedStepIndex : playback.getStepIndex();
  }

  /**
   * Restarts {@code debounceTimer}. An edit at the last step keeps playback at the last step, so
   * that the output stays visible.
   */
  private void debounceRecording() {
    if (!stale.get() && playback.getStepCount() > 1) {
      requestedStepIndex =
          playback.getStepIndex() == playback.getStepCount() - 1 ? LAST_STEP_INDEX : 0;
    }
    invalidateReplay();
    debounceTimer.playFromStart();
  }

  private void invalidateReplay() {
    generation++;
    onUpToDate = null;
    slowRecordingTimer.stop();
    slow.set(false);
    playback.pause();
    stale.set(true);
    busy.set(true);
  }

  private void recordDocument(RecordingBudget newBudget, int stepIndex) {
    debounceTimer.stop();
    invalidateReplay();
    slowRecordingTimer.playFromStart();
    budget = newBudget;
    requestedStepIndex = stepIndex;
    if (activeBackgroundRecording != null) {
      backgroundQueue.addFirst(activeBackgroundRecording);
      activeBackgroundRecording = null;
    }
    int requestGeneration = generation;
    var request =
        new RecordingRequest(
            document.nameProperty().getValue(),
            document.textProperty().getValue(),
            selectedHost.get(),
            budget,
            0,
            SnippetReader.getProjectDirectory(document.getFile()));
    submitRequest(
        request,
        replay -> {
          if (requestGeneration == generation) {
            onReplayReceived(replay);
          }
        });
  }

  private void onReplayReceived(Replay replay) {
    boolean hasEnded = replay.getRunResult() != null;
    if (!stale.get()) {
      playback.loadReplay(replay, playback.getStepIndex());
    } else if (hasEnded || replay.getStepCount() > requestedStepIndex) {
      playback.loadReplay(replay, requestedStepIndex);
      stale.set(false);
      Optional.ofNullable(onUpToDate).ifPresent(Runnable::run);
    }
    if (hasEnded) {
      slowRecordingTimer.stop();
      slowRecordingTimer.setDelay(Duration.ZERO);
      slow.set(false);
      busy.set(false);
      startNextBackgroundRecording();
    }
  }

  private void startNextBackgroundRecording() {
    backgroundQueue.removeIf(backgroundRecording -> backgroundRecording.result().isDone());
    if (busy.get() || activeBackgroundRecording != null || backgroundQueue.isEmpty()) {
      return;
    }
    BackgroundRecording backgroundRecording = backgroundQueue.removeFirst();
    activeBackgroundRecording = backgroundRecording;
    int requestGeneration = generation;
    submitRequest(
        backgroundRecording.request(),
        replay -> {
          if (replay.getRunResult() != null && requestGeneration == generation) {
            activeBackgroundRecording = null;
            backgroundRecording.result().complete(replay);
            startNextBackgroundRecording();
          }
        });
  }

  /**
   * Submits {@code request} to the recorder. An indexing exception becomes an {@code
   * INTERNAL_ERROR} run result, so the window never waits indefinitely.
   */
  private void submitRequest(RecordingRequest request, Consumer<Replay> replayConsumer) {
    var unused =
        recorder
            .recordSnippet(request, new ReplayPublisher(request, replayConsumer))
            .exceptionally(
                error -> {
                  RunResult runResult = InternalErrors.reportError(ErrorReport.of(error));
                  new ReplayPublisher(request, replayConsumer).onFinished(runResult);
                  return runResult;
                });
  }
}
