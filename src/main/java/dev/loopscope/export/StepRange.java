package dev.loopscope.export;

import dev.loopscope.replay.Replay;
import dev.loopscope.text.ExportText;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A range of 1-based step numbers, inclusive at both ends. */
public record StepRange(int first, int last) {
  private static final int UNBOUNDED = Integer.MAX_VALUE;
  public static final StepRange ALL = new StepRange(1, UNBOUNDED);
  private static final Pattern RANGE_PATTERN =
      Pattern.compile("(\\d{1,9})?\\s*(-|–|\\.\\.|~)?\\s*(\\d{1,9})?");

  public static StepRange ofSingleStep(int stepNumber) {
    return new StepRange(stepNumber, stepNumber);
  }

  /** Parses {@code text} in the form {@code 12}, {@code 5-20}, {@code 5-} or {@code -20}. */
  public static StepRange parse(String text) throws ExportException {
    Matcher matcher = RANGE_PATTERN.matcher(text.strip());
    if (matcher.matches()
        && (matcher.group(2) != null || matcher.group(3) == null)
        && !text.isBlank()) {
      int first = matcher.group(1) == null ? 1 : Integer.parseInt(matcher.group(1));
      int last = matcher.group(3) == null ? UNBOUNDED : Integer.parseInt(matcher.group(3));
      var range = matcher.group(2) == null ? ofSingleStep(first) : new StepRange(first, last);
      if (1 <= range.first && range.first <= range.last) {
        return range;
      }
    }
    throw new ExportException(ExportText.INVALID_STEPS, text);
  }

  /** Returns this range clamped to the steps of {@code replay}. */
  public StepRange clampTo(Replay replay) throws ExportException {
    if (replay.getStepCount() == 0) {
      throw new ExportException(ExportText.INVALID_EMPTY);
    }
    if (first > replay.getStepCount()) {
      throw new ExportException(ExportText.INVALID_STEP_OUT_OF_RANGE, first, replay.getStepCount());
    }
    return new StepRange(first, Math.min(last, replay.getStepCount()));
  }
}
