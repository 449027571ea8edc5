package dev.loopscope.text;

/** The keys of {@code pageview.properties}: the window's page tab. */
public enum PageViewText implements TextKey {
  TAB,
  PAINTED,
  DOM,
  DOM_UNPAINTED,
  HINT,
  ADDED,
  NODE,
  OMITTED,
  RESPONSE,
  RESPONSE_TITLE,
  RESPONSE_STATUS,
  RESPONSE_DELAY,
  RESPONSE_BODY,
  RESPONSE_FAILS,
  RESPONSE_APPLY,
  RESPONSE_CANCEL,
  RESPONSE_INVALID_STATUS,
  RESPONSE_INVALID_DELAY;

  private final String id = "pageview." + name();

  @Override
  public String getId() {
    return id;
  }
}
