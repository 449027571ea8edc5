package dev.loopscope.text;

/** The keys of {@code variable.properties}: the tree of values, and suspended functions. */
public enum VariableText implements TextKey {
  CIRCULAR,
  LOADING,
  OVER_LIMIT,
  NO_CHILDREN,
  EXPANDED,
  COLLAPSED,
  SUSPENDED_AT;

  private final String id = "variable." + name();

  @Override
  public String getId() {
    return id;
  }
}
