package dev.loopscope.replay.explore;

import dev.loopscope.text.ExploreText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.UnitConversions;
import java.util.List;

/**
 * The outputs that a search has found.
 *
 * @param outputs each distinct output once, starting with that of the initial run
 */
public record Exploration(
    List<DistinctOutput> outputs, int scheduleCount, Status status, SearchLimits limits) {

  /** Whether the search covered every schedule, or else the reason that it did not. */
  public enum Status {
    RUNNING,
    COMPLETE,
    SCHEDULE_LIMIT,
    TIME_LIMIT,
    /** A run ended before its program did, so its later races are unknown. */
    TRUNCATED_RUN,
    CANCELLED
  }

  public boolean isComplete() {
    return status == Status.COMPLETE;
  }

  public Exploration withStatus(Status newStatus) {
    return new Exploration(outputs, scheduleCount, newStatus, limits);
  }

  /** Returns the counts of outputs and schedules, such as {@code 2 outputs in 4 schedules}. */
  public LocalizableText describeCounts() {
    ExploreText key =
        scheduleCount == 1
            ? ExploreText.COUNTS_ONE_SCHEDULE
            : outputs.size() == 1 ? ExploreText.COUNTS_ONE_OUTPUT : ExploreText.COUNTS;
    return key.withArguments(
        UnitConversions.formatCount(outputs.size()), UnitConversions.formatCount(scheduleCount));
  }

  public LocalizableText describeStatus() {
    return switch (status) {
      case RUNNING -> ExploreText.RUNNING.toText();
      case COMPLETE -> (scheduleCount == 1 ? ExploreText.NO_RACE : ExploreText.COMPLETE).toText();
      case SCHEDULE_LIMIT ->
          ExploreText.SCHEDULE_LIMIT.withArguments(
              UnitConversions.formatCount(limits.maxScheduleCount()));
      case TIME_LIMIT -> ExploreText.TIME_LIMIT.withArguments(limits.maxDuration().toSeconds());
      case TRUNCATED_RUN -> ExploreText.TRUNCATED_RUN.toText();
      case CANCELLED -> ExploreText.CANCELLED.toText();
    };
  }

  /** Returns the heading of the {@link LineOrder}, which claims no more than the search covered. */
  public LocalizableText describeLineOrder() {
    return (isComplete() ? ExploreText.ALWAYS_ORDERED : ExploreText.ORDERED_SO_FAR).toText();
  }
}
