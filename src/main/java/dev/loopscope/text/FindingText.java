package dev.loopscope.text;

/** The keys of {@code findings.properties}: the Findings tab. */
public enum FindingText implements TextKey {
  TAB,
  TAB_WITH_COUNT,
  LOCATION_WITH_COUNT,
  FIX,
  SHOW_STEP,
  SHOW_OTHER_ORDER,
  OPEN_LESSON,
  MORE_FINDINGS,
  ANALYSIS_FAILED;

  private final String id = "findings." + name();

  @Override
  public String getId() {
    return id;
  }
}
