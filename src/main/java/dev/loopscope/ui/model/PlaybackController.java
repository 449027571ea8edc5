package dev.loopscope.ui.model;

import dev.loopscope.replay.BinarySearch;
import dev.loopscope.replay.JobExecution;
import dev.loopscope.replay.Replay;
import dev.loopscope.trace.TraceStep;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import javafx.animation.PauseTransition;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.Property;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.util.Duration;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/** Controls playback of a replay. No timer runs while playback is paused. */
public final class PlaybackController {
  public static final List<Double> SPEEDS = List.of(0.25, 0.5, 1.0, 2.0, 4.0, 10.0, 50.0);

  private static final Duration STEP_INTERVAL = Duration.millis(1400);
  private static final Duration ANIMATION_DURATION = Duration.millis(600);

  private final ObjectProperty<@Nullable Replay> replay = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable PlaybackPosition> position = new SimpleObjectProperty<>();
  private final BooleanProperty playing = new SimpleBooleanProperty();
  private final ObjectProperty<Double> speed = new SimpleObjectProperty<>(1.0);
  private final ObservableValue<Boolean> reducedMotion;
  private final PauseTransition stepTimer = new PauseTransition();
  private final List<Predicate<PlaybackPosition>> pauseConditions = new ArrayList<>();
  private final List<Predicate<TraceStep>> stepFilters = new ArrayList<>();

  public PlaybackController(ObservableValue<Boolean> reducedMotion) {
    this.reducedMotion = reducedMotion;
    stepTimer.setOnFinished(event -> advancePlayback());
  }

  /** The replay received so far, or null before the first recording. It may have no steps. */
  public ObservableValue<@Nullable Replay> replayProperty() {
    return replay;
  }

  /** The current playback position, or null if there are no steps. */
  public ObservableValue<@Nullable PlaybackPosition> positionProperty() {
    return position;
  }

  public ReadOnlyBooleanProperty playingProperty() {
    return playing;
  }

  public Property<Double> speedProperty() {
    return speed;
  }

  public int getStepIndex() {
    PlaybackPosition currentPosition = position.get();
    return currentPosition == null ? 0 : currentPosition.getStepIndex();
  }

  public int getStepCount() {
    PlaybackPosition currentPosition = position.get();
    return currentPosition == null ? 0 : currentPosition.replay().getStepCount();
  }

  /** Loads a new or extended replay and moves to {@code stepIndex}, clamped to the valid range. */
  public void loadReplay(Replay newReplay, int stepIndex) {
    position.set(
        newReplay.getStepCount() == 0
            ? null
            : new PlaybackPosition(
                newReplay,
                newReplay.getSnapshot(Math.clamp(stepIndex, 0, newReplay.getStepCount() - 1)),
                Duration.ZERO));
    replay.set(newReplay);
  }

  /** Pauses playback at each position that matches {@code condition}, until unsubscribed. */
  public Subscription addPauseCondition(Predicate<PlaybackPosition> condition) {
    pauseConditions.add(condition);
    return () -> pauseConditions.remove(condition);
  }

  /** Makes playback and stepping skip the steps that {@code filter} rejects, until unsubscribed. */
  public Subscription addStepFilter(Predicate<TraceStep> filter) {
    stepFilters.add(filter);
    return () -> stepFilters.remove(filter);
  }

  /** Pauses playback and moves to {@code stepIndex}, clamped to the valid range. */
  public void seekToStep(int stepIndex) {
    pause();
    moveToStep(stepIndex, Duration.ZERO);
  }

  public void stepForward() {
    pause();
    moveToStep(findAdjacentStepIndex(1), getAnimationDuration());
  }

  public void stepBackward() {
    pause();
    moveToStep(findAdjacentStepIndex(-1), getAnimationDuration());
  }

  /** Moves to the step at which the event loop starts the next job, or to the last step. */
  public void skipToNextCallback() {
    PlaybackPosition currentPosition = position.get();
    if (currentPosition != null) {
      pause();
      List<JobExecution> jobs = currentPosition.replay().getJobExecutions();
      int nextJobIndex =
          BinarySearch.findPrefix(jobs, JobExecution::stepIndex, currentPosition.getStepIndex())
              .size();
      moveToStep(
          nextJobIndex < jobs.size() ? jobs.get(nextJobIndex).stepIndex() : getStepCount(),
          getAnimationDuration());
    }
  }

  /** Resumes playback, or restarts it from the first step if it is at the end. */
  public void play() {
    if (getStepCount() == 0 || playing.get()) {
      return;
    }
    playing.set(true);
    if (isAtEnd()) {
      moveToStep(0, Duration.ZERO);
      scheduleNextStep();
    } else {
      advancePlayback();
    }
  }

  public void pause() {
    stepTimer.stop();
    playing.set(false);
  }

  public void togglePlayback() {
    if (playing.get()) {
      pause();
    } else {
      play();
    }
  }

  /** Changes the speed by {@code offset} entries of {@link #SPEEDS}. */
  public void adjustSpeed(int offset) {
    speed.set(DiscreteScale.getValueAtOffset(SPEEDS, speed.get(), offset));
  }

  private void advancePlayback() {
    moveToStep(findAdjacentStepIndex(1), getAnimationDuration());
    PlaybackPosition currentPosition = position.get();
    if (currentPosition == null
        || isAtEnd()
        || pauseConditions.stream().anyMatch(condition -> condition.test(currentPosition))) {
      pause();
    } else if (playing.get()) {
      scheduleNextStep();
    }
  }

  private void scheduleNextStep() {
    stepTimer.setDuration(STEP_INTERVAL.divide(speed.get()));
    stepTimer.playFromStart();
  }

  /** Returns whether the recording has ended and the position is its last step. */
  boolean isAtEnd() {
    PlaybackPosition currentPosition = position.get();
    return currentPosition != null
        && currentPosition.replay().getRunResult() != null
        && currentPosition.getStepIndex() == getStepCount() - 1;
  }

  private int findAdjacentStepIndex(int direction) {
    PlaybackPosition currentPosition = position.get();
    int stepIndex = getStepIndex() + direction;
    while (currentPosition != null
        && stepIndex > 0
        && stepIndex < getStepCount() - 1
        && !isStepVisible(currentPosition.replay().getStep(stepIndex))) {
      stepIndex += direction;
    }
    return stepIndex;
  }

  private boolean isStepVisible(TraceStep step) {
    return stepFilters.stream().allMatch(filter -> filter.test(step));
  }

  private Duration getAnimationDuration() {
    return reducedMotion.getValue() ? Duration.ZERO : ANIMATION_DURATION.divide(speed.get());
  }

  private void moveToStep(int stepIndex, Duration animationDuration) {
    PlaybackPosition currentPosition = position.get();
    if (currentPosition != null) {
      int targetIndex = Math.clamp(stepIndex, 0, getStepCount() - 1);
      if (targetIndex != currentPosition.getStepIndex()) {
        position.set(
            new PlaybackPosition(
                currentPosition.replay(),
                currentPosition.replay().getSnapshot(targetIndex),
                animationDuration));
      }
    }
  }
}
