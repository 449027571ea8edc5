package dev.loopscope.text;

/** The keys of {@code call.properties}: async callers, and the callback of a pool job. */
public enum CallText implements TextKey {
  POOL_CALLBACK,
  CALLERS_HEADING,
  AWAITED_BY,
  TOP_LEVEL,
  MORE_CALLERS;

  private final String id = "call." + name();

  @Override
  public String getId() {
    return id;
  }
}
