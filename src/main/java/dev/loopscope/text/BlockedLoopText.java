package dev.loopscope.text;

/** The keys of {@code blockedLoop.properties}: the findings of the rule {@code blocked-loop}. */
public enum BlockedLoopText implements TextKey {
  TITLE,
  MESSAGE,
  MESSAGE_MICROTASKS,
  RAN_LATE,
  NEVER_RAN,
  PAINT_LATE,
  BLOCK_STARTS,
  FIX,
  FIX_MICROTASKS;

  private final String id = "blockedLoop." + name();

  @Override
  public String getId() {
    return id;
  }
}
