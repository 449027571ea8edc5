package dev.loopscope.text;

/** Truncates text with an ellipsis, without splitting a surrogate pair. */
public final class TextTruncator {
  private TextTruncator() {}

  /**
   * Returns the first {@code maxLength} code points of {@code text}, followed by an ellipsis if
   * {@code text} is longer.
   */
  public static String truncate(String text, int maxLength) {
    String prefix = getPrefix(text, maxLength);
    return prefix.length() == text.length() ? text : appendEllipsis(prefix);
  }

  /**
   * Like {@link #truncate}, but the ellipsis counts towards {@code maxLength} and does not follow
   * whitespace.
   */
  public static String truncateToFit(String text, int maxLength) {
    return getPrefix(text, maxLength).length() == text.length()
        ? text
        : appendEllipsis(getPrefix(text, maxLength - 1).stripTrailing());
  }

  /** Marks {@code prefix} as truncated, and drops a high surrogate at its end. */
  public static String appendEllipsis(String prefix) {
    int lastIndex = prefix.length() - 1;
    boolean splitsPair = lastIndex >= 0 && Character.isHighSurrogate(prefix.charAt(lastIndex));
    return (splitsPair ? prefix.substring(0, lastIndex) : prefix) + "…";
  }

  private static String getPrefix(String text, int maxLength) {
    int endIndex = 0;
    for (int count = 0; count < maxLength && endIndex < text.length(); count++) {
      endIndex += Character.charCount(text.codePointAt(endIndex));
    }
    return text.substring(0, endIndex);
  }
}
