package dev.loopscope.text;

/** The keys of {@code steptable.properties}: the Markdown table of steps. */
public enum StepTableText implements TextKey {
  STEP,
  LINE,
  TIME,
  THREAD,
  MAIN_THREAD,
  PHASE,
  CAPTION,
  PRINTED,
  RACE;

  private final String id = "steptable." + name();

  @Override
  public String getId() {
    return id;
  }
}
