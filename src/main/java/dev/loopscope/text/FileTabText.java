package dev.loopscope.text;

/** The keys of {@code filetab.properties}: the editor's file tabs. */
public enum FileTabText implements TextKey {
  ADD,
  RENAME,
  CLOSE,
  CLOSED,
  NEXT,
  PREVIOUS,
  NAME,
  INVALID_NAME,
  DUPLICATE_NAME,
  MODIFIED,
  LIST,
  EMPTY,
  WATCH_FAILED,
  COMPARE_CODE;

  private final String id = "filetab." + name();

  @Override
  public String getId() {
    return id;
  }
}
