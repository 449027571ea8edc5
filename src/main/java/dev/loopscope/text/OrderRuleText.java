package dev.loopscope.text;

/** The keys of {@code orderrule.properties}: the finding of the rule {@code order-dependent}. */
public enum OrderRuleText implements TextKey {
  TITLE,
  ERROR,
  OTHER_ERROR,
  VARIABLE,
  PAGE,
  LINE,
  OPERATION,
  DIFFERENCE,
  FIX;

  private final String id = "orderrule." + name();

  @Override
  public String getId() {
    return id;
  }
}
