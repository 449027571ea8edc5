package dev.loopscope.trace;

/**
 * The limits of a recording. They count work, never wall-clock time, so that a snippet always
 * produces the same trace.
 *
 * @param maxSteps the maximum number of steps to record
 * @param maxOperations the maximum number of statements, calls and loop iterations to execute
 * @param maxRepetitions the number of invocations to record once only repeating work, such as an
 *     interval, remains
 */
public record RecordingBudget(int maxSteps, long maxOperations, int maxRepetitions) {
  /** The budget for a snippet that is still being edited. */
  public static final RecordingBudget SHORT = new RecordingBudget(50_000, 15_000_000, 30);

  public static final RecordingBudget STANDARD = new RecordingBudget(1_500_000, 150_000_000, 30);

  /** Returns a larger budget, for use when the user requests a longer recording. */
  public RecordingBudget withExtendedLimits() {
    return new RecordingBudget(
        STANDARD.maxSteps,
        Math.max(STANDARD.maxOperations, maxOperations * 2),
        Math.min(maxRepetitions * 4, STANDARD.maxSteps));
  }
}
