package dev.loopscope.text;

/** The keys of {@code file.properties}: locations in source files, and access to a project. */
public enum FileText implements TextKey {
  LINE,
  LINE_IN_FILE,
  ENTRY_PRINTED_IN_FILE,
  MESSAGE_IN_FILE,
  OUTCOME_IN_FILE,
  DENIED_OUTSIDE,
  DENIED_DOT_FILE,
  DENIED_LINK,
  LISTING_INCOMPLETE,
  NOT_FOUND,
  TOO_LARGE,
  INVALID_PACKAGE_JSON;

  private final String id = "file." + name();

  @Override
  public String getId() {
    return id;
  }
}
