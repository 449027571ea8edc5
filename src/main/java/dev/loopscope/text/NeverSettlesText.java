package dev.loopscope.text;

/** The keys of {@code neverSettles.properties}: the findings of the rule {@code never-settles}. */
public enum NeverSettlesText implements TextKey {
  TITLE,
  TITLE_DEADLOCK,
  MESSAGE,
  CAUSE_NOT_RESOLVED,
  CAUSE_NO_SOURCE,
  MESSAGE_CYCLE,
  MESSAGE_LOCKS,
  WAITS_FOR,
  FIX_RESOLVE,
  FIX_SOURCE,
  FIX_CYCLE,
  FIX_LOCKS;

  private final String id = "neverSettles." + name();

  @Override
  public String getId() {
    return id;
  }
}
