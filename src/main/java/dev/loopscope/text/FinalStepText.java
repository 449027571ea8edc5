package dev.loopscope.text;

/** The keys of {@code finalStep.properties}: the caption of the last step of a run. */
public enum FinalStepText implements TextKey {
  STUCK,
  STUCK_IN_NODE,
  ONE_WAITS,
  SEVERAL_WAIT,
  AWAITS_CLICK,
  AWAITS_EVENT,
  DONE_WITH_WAITING_CARDS;

  private final String id = "finalStep." + name();

  @Override
  public String getId() {
    return id;
  }
}
