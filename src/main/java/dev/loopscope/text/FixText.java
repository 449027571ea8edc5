package dev.loopscope.text;

/** The keys of {@code fix.properties}: the fixes that a run suggests. */
public enum FixText implements TextKey {
  UNDEFINED_FUNCTION,
  UNDEFINED_FUNCTIONS,
  ADD_STUBS,
  UNCALLED_FUNCTION,
  UNCALLED_FUNCTIONS,
  ADD_CALL,
  INVENTED_RESPONSE,
  EDIT_RESPONSE,
  UNDEFINED_LIBRARY,
  ADD_IMPORT;

  private final String id = "fix." + name();

  @Override
  public String getId() {
    return id;
  }
}
