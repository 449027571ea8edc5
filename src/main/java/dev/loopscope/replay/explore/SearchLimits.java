package dev.loopscope.replay.explore;

import dev.loopscope.replay.Replay;
import java.time.Duration;
import java.time.temporal.ChronoUnit;

/**
 * The bounds of a search.
 *
 * @param maxScheduleCount the maximum number of schedules, including the initial one
 * @param maxDuration the wall-clock time after which no further recording starts
 */
public record SearchLimits(int maxScheduleCount, Duration maxDuration) {
  /** The bounds of Explore and of the {@code explore} command. */
  public static final SearchLimits EXPLORATION = new SearchLimits(2_000, Duration.ofSeconds(20));

  /** The total number of steps to record, so that a long run is recorded only a few more times. */
  private static final int MAX_TOTAL_STEPS = 1_000_000;

  /**
   * Returns bounds that allow up to {@code maxRecordingCount} more recordings of {@code replay}.
   * They count only work, so that the result does not depend on the machine.
   */
  public static SearchLimits ofRecordingCount(Replay replay, int maxRecordingCount) {
    return new SearchLimits(
        1 + Math.clamp(MAX_TOTAL_STEPS / Math.max(1, replay.getStepCount()), 1, maxRecordingCount),
        ChronoUnit.FOREVER.getDuration());
  }
}
