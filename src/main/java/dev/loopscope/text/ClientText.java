package dev.loopscope.text;

/** The keys of {@code client.properties}: the client of a {@code request} directive. */
public enum ClientText implements TextKey {
  ORIGIN,
  SENT,
  RESPONDED,
  FAILED,
  ALL_SERVED,
  LIMIT_NO_RESPONSE,
  RESULT_COMPLETE,
  RESULT_REFUSED,
  RESULT_CLOSED,
  RESULT_NOT_HTTP,
  RESULT_PENDING,
  RESULT_PARTIAL,
  RESULT_NOT_SENT,
  TAB,
  TAB_EMPTY,
  SEND_REQUEST,
  FORM_METHOD,
  FORM_TARGET,
  FORM_TIME,
  FORM_SUBMIT,
  INVALID_TARGET,
  INVALID_TIME;

  private final String id = "client." + name();

  @Override
  public String getId() {
    return id;
  }
}
