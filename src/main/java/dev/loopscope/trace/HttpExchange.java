package dev.loopscope.trace;

import dev.loopscope.text.ClientText;
import dev.loopscope.text.LocalizableText;

/**
 * The request of a {@code request} directive, and what its client received.
 *
 * @param status the HTTP status, or 0 if no headers arrived
 * @param body the start of the response body, decoded as UTF-8
 * @param span the span of the directive
 */
public record HttpExchange(
    String method,
    String target,
    Outcome outcome,
    int status,
    String statusText,
    String body,
    long startNanos,
    long durationNanos,
    SourceSpan span) {
  /** How an exchange ended. */
  public enum Outcome {
    COMPLETE,
    /** Nothing listened on the port. */
    REFUSED,
    /** The server closed the connection before the end of the response. */
    CLOSED,
    NOT_HTTP,
    /** The run ended before the response did. */
    PENDING,
    /** The run ended before the time of the request. */
    NOT_SENT
  }

  public String toStatusLine() {
    return (status + " " + statusText).strip();
  }

  /** Returns the status and the duration, or the cause of the failure. */
  public LocalizableText toResultText() {
    ClientText key =
        switch (outcome) {
          case COMPLETE -> ClientText.RESULT_COMPLETE;
          case REFUSED -> ClientText.RESULT_REFUSED;
          case CLOSED -> ClientText.RESULT_CLOSED;
          case NOT_HTTP -> ClientText.RESULT_NOT_HTTP;
          case PENDING -> status == 0 ? ClientText.RESULT_PENDING : ClientText.RESULT_PARTIAL;
          case NOT_SENT -> ClientText.RESULT_NOT_SENT;
        };
    return key.withArguments(toStatusLine(), UnitConversions.formatDuration(durationNanos));
  }
}
