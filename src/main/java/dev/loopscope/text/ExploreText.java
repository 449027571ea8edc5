package dev.loopscope.text;

/** The keys of {@code explore.properties}: the search over schedules, and failing requests. */
public enum ExploreText implements TextKey {
  TITLE,
  OPEN,
  COMMAND,
  COUNTS,
  COUNTS_ONE_OUTPUT,
  COUNTS_ONE_SCHEDULE,
  RUNNING,
  COMPLETE,
  NO_RACE,
  SCHEDULE_LIMIT,
  TIME_LIMIT,
  TRUNCATED_RUN,
  CANCELLED,
  ALWAYS_ORDERED,
  ORDERED_SO_FAR,
  NONE_ORDERED,
  OUTPUT,
  NO_FLIP,
  NO_LINES,
  STOP,
  SHOW_MORE,
  OUTPUTS_HELP,
  DISPLAYED,
  OMITTED_LINES,
  FAIL_FIRST,
  INVALID_FAILURE_COUNT;

  private final String id = "explore." + name();

  @Override
  public String getId() {
    return id;
  }
}
