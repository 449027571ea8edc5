package dev.loopscope.text;

/** The keys of {@code cli.properties}: the command line. */
public enum CliText implements TextKey {
  MESSAGE_WITH_POSITION,
  MISSING_RESOURCE,
  RACE,
  FLIPPED,
  SEE_HELP,
  CANNOT_WRITE,
  NO_SUCH_FILE,
  NO_DISPLAY,
  CANNOT_OPEN,
  TRACE_TOO_LARGE;

  private final String id = "cli." + name();

  @Override
  public String getId() {
    return id;
  }
}
