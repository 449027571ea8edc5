package dev.loopscope.export;

import static java.util.stream.Collectors.joining;

import dev.loopscope.replay.StyledText;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Escapes text for a Markdown table cell, so that it is not parsed as markup or as a cell
 * delimiter.
 */
final class MarkdownEscaper {
  static final String LINE_BREAK = "<br>";

  private static final Pattern PUNCTUATION =
      Pattern.compile("[\\\\`*_\\[\\]<>&|~$@]|:(?=//)|(?<=www)\\.");
  private static final Pattern CONTROL_CHARACTER = Pattern.compile("\\p{Cc}");

  private MarkdownEscaper() {}

  static String formatStyledText(StyledText styledText) {
    return styledText.segments().stream()
        .map(segment -> segment.isCode() ? formatCode(segment.text()) : escapeText(segment.text()))
        .collect(joining());
  }

  static String escapeText(String text) {
    return formatLines(text, MarkdownEscaper::escapePunctuation);
  }

  static String formatCode(String text) {
    return formatLines(text, MarkdownEscaper::toCodeSpan);
  }

  private static String formatLines(String text, UnaryOperator<String> lineFormatter) {
    return text.lines()
        .map(line -> lineFormatter.apply(CONTROL_CHARACTER.matcher(line).replaceAll(" ")))
        .collect(joining(LINE_BREAK));
  }

  /**
   * Wraps {@code line} in a code span, or escapes it if it is blank or contains a pipe or a
   * backtick. Renderers handle a pipe in a code span inconsistently, and a backtick would end the
   * span.
   */
  private static String toCodeSpan(String line) {
    boolean safeInCodeSpan = !line.isBlank() && line.indexOf('|') < 0 && line.indexOf('`') < 0;
    return safeInCodeSpan ? "`" + line + "`" : escapePunctuation(line);
  }

  private static String escapePunctuation(String line) {
    return PUNCTUATION.matcher(line).replaceAll("\\\\$0");
  }
}
