package dev.loopscope.trace;

import java.util.Locale;

/** The host environment in which a snippet runs. */
public enum HostType {
  BROWSER,
  NODE;

  /** Returns the identifier used in directives, command-line options and JSON. */
  public String getId() {
    return name().toLowerCase(Locale.ROOT);
  }
}
