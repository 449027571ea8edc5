package dev.loopscope.ui.model;

import dev.loopscope.replay.Replay;
import dev.loopscope.trace.RecordingBudget;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.VariableSelection;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/**
 * Provides replays that include the variables of a step. It records the run again for a step
 * outside the recorded range, for the children of a value and for a suspended function.
 */
public final class VariablesLoader {
  private final RecordingController recording;
  private final ObjectProperty<@Nullable LoadedReplay> loadedReplay = new SimpleObjectProperty<>();
  private @Nullable RecordingRequest lastRequest;
  private @Nullable RecordingRequest lastOriginalRequest;
  private CompletableFuture<?> pendingRecording = CompletableFuture.completedFuture(null);

  /** A {@code replay} that repeats the run of {@code originalRequest}. */
  private record LoadedReplay(RecordingRequest originalRequest, Replay replay) {}

  public VariablesLoader(RecordingController recording) {
    this.recording = recording;
  }

  /** Changes when a background recording of variables completes. */
  public ObservableValue<?> loadedReplayProperty() {
    return loadedReplay;
  }

  /** Returns the most detailed replay of the run of {@code replay} with variables at a step. */
  public Optional<Replay> findReplay(Replay replay, int stepIndex) {
    return Stream.concat(findLoadedReplay(replay).stream(), Stream.of(replay))
        .filter(
            candidate ->
                candidate.getRequest().hasVariablesAt(stepIndex)
                    && stepIndex < candidate.getStepCount())
        .findFirst();
  }

  /** Starts to record {@code selection} around {@code stepIndex}, unless that has been done. */
  public void loadVariables(Replay replay, int stepIndex, VariableSelection selection) {
    RecordingRequest originalRequest = replay.getRequest();
    RecordingRequest request = createRangeRequest(replay, stepIndex, selection);
    if (!request.equals(lastRequest) || !isRecordedFrom(replay, lastOriginalRequest)) {
      lastRequest = request;
      lastOriginalRequest = originalRequest;
      pendingRecording.cancel(false);
      CompletableFuture<Replay> replayFuture = recording.recordInBackground(request);
      pendingRecording = replayFuture;
      var unused =
          replayFuture.thenAccept(
              rangeReplay -> loadedReplay.set(new LoadedReplay(originalRequest, rangeReplay)));
    }
  }

  private Optional<Replay> findLoadedReplay(Replay replay) {
    return Optional.ofNullable(loadedReplay.get())
        .filter(loaded -> isRecordedFrom(replay, loaded.originalRequest()))
        .map(LoadedReplay::replay);
  }

  /**
   * Returns the request for the range of steps that contains {@code stepIndex}. It stops soon after
   * that range, unless such a recording has ended too early: a step with many changes counts as
   * several against the budget.
   */
  private RecordingRequest createRangeRequest(
      Replay replay, int stepIndex, VariableSelection selection) {
    RecordingRequest request = replay.getRequest().withVariablesAround(stepIndex, selection);
    RecordingBudget fullBudget = request.budget();
    int maxSteps =
        Math.min(
            fullBudget.maxSteps(),
            request.variablesStartIndex() + 2 * RecordingRequest.VARIABLE_STEP_COUNT);
    boolean hasEndedEarly =
        findLoadedReplay(replay)
            .filter(loaded -> loaded.getRequest().hasVariablesAt(stepIndex))
            .filter(
                loaded ->
                    stepIndex >= loaded.getStepCount()
                        || loaded.getRequest().budget().equals(fullBudget))
            .isPresent();
    return hasEndedEarly
        ? request
        : request.withBudget(
            new RecordingBudget(maxSteps, fullBudget.maxOperations(), fullBudget.maxRepetitions()),
            request.variablesStartIndex());
  }

  // Identity distinguishes two recordings of one text, between which a file may have changed.
  @SuppressWarnings("ReferenceEquality")
  private static boolean isRecordedFrom(Replay replay, @Nullable RecordingRequest request) {
    return replay.getRequest() == request;
  }
}
