package dev.loopscope.ui.model;

import dev.loopscope.replay.Replay;
import dev.loopscope.replay.StepSnapshot;
import javafx.util.Duration;

/**
 * The step that the window displays.
 *
 * @param animationDuration the duration of the card animations to this step, or zero for no
 *     animation
 */
public record PlaybackPosition(Replay replay, StepSnapshot snapshot, Duration animationDuration) {
  public int getStepIndex() {
    return snapshot.index();
  }
}
