package dev.loopscope.replay.waterfall;

import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.TextTruncator;
import dev.loopscope.text.WaterfallText;

/**
 * How a row ended.
 *
 * @param value the preview of its result or error, or the first line that it printed; may be empty
 */
public record RowOutcome(Status status, String value) {
  private static final int MAX_VALUE_LENGTH = 120;

  /** The type of an outcome. */
  public enum Status {
    /** It returned, or its promise was fulfilled. */
    SUCCEEDED,
    /** It has no result, and printed {@code value}. */
    PRINTED,
    /** It threw, or its promise was rejected. */
    FAILED,
    /** It was removed before it ran. */
    CANCELLED,
    /** It is a {@code catch} callback of a promise that was fulfilled. */
    SKIPPED,
    /** It had not ended at the last step. */
    PENDING
  }

  static RowOutcome of(Status status) {
    return new RowOutcome(status, "");
  }

  /** Creates an outcome with the first line of {@code value}, truncated. */
  static RowOutcome of(Status status, String value) {
    return new RowOutcome(
        status, TextTruncator.truncate(value, MAX_VALUE_LENGTH).lines().findFirst().orElse(""));
  }

  /** Returns a short description, which is empty for a success with no value. */
  public LocalizableText toText() {
    return switch (status) {
      case SUCCEEDED, FAILED -> LocalizableText.ofLiteral(value);
      case PRINTED -> WaterfallText.PRINTED.withArguments(value);
      case CANCELLED -> WaterfallText.CANCELLED.toText();
      case SKIPPED -> WaterfallText.SKIPPED.toText();
      case PENDING -> WaterfallText.PENDING.toText();
    };
  }

  /** Returns {@link #toText} after a check mark for a success, or a cross for a failure. */
  public String format(TextLocalizer localizer) {
    String mark =
        switch (status) {
          case SUCCEEDED, PRINTED -> "✓ ";
          case FAILED -> "✕ ";
          case CANCELLED, SKIPPED, PENDING -> "";
        };
    return (mark + localizer.localizePlain(toText())).strip();
  }
}
