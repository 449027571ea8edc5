package dev.loopscope.ui.page;

import dev.loopscope.trace.StepAnnotation;
import dev.loopscope.trace.TraceStep;
import dev.loopscope.trace.UnitConversions;
import dev.loopscope.ui.model.PlaybackPosition;
import java.math.BigDecimal;

/** Computes the virtual time of a user input that is simulated at a step. */
final class InputTimeCalculator {
  /**
   * When the event loop wakes, it processes all events due within this interval, so an earlier
   * input could be reordered before them.
   */
  private static final long TIME_RESOLUTION_NANOS = 100 * UnitConversions.NANOS_PER_MICROSECOND;

  private InputTimeCalculator() {}

  /**
   * Returns the time suffix of a directive, such as {@code " at 250.5ms"}. The time is just after
   * the step at {@code position}, so the steps up to it do not change. For a step that folds a busy
   * period, it is the midpoint of that period.
   */
  static String formatTimeSuffix(PlaybackPosition position) {
    TraceStep step = position.snapshot().step();
    boolean isFoldedStep =
        step.annotation() instanceof StepAnnotation.Folded && position.getStepIndex() > 0;
    long inputTimeNanos =
        isFoldedStep
            ? (position.replay().getStep(position.getStepIndex() - 1).timeNanos()
                    + step.timeNanos())
                / 2
            : step.timeNanos();
    return " at "
        + BigDecimal.valueOf(inputTimeNanos / TIME_RESOLUTION_NANOS + 2, 1)
            .stripTrailingZeros()
            .toPlainString()
        + "ms";
  }
}
