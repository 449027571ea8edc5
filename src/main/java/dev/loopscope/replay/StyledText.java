package dev.loopscope.replay;

import java.util.List;
import java.util.stream.Collectors;

/**
 * Localized text, split into segments that can be styled. Text from a snippet only ever appears as
 * the literal text of a segment.
 */
public record StyledText(List<Segment> segments) {
  /**
   * A segment of text in one style.
   *
   * @param isCode whether it is code or an identifier from the snippet
   * @param colorId the ID of the {@code CardLocation} whose color it uses, or empty
   * @param isReason whether it belongs to the reason that follows the description of what happened
   */
  public record Segment(String text, boolean isCode, String colorId, boolean isReason) {}

  public String toPlainText() {
    return segments.stream().map(Segment::text).collect(Collectors.joining());
  }
}
