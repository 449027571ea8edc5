package dev.loopscope.course;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A snippet's text, split into its code and the comment that starts with the word {@code lesson}.
 *
 * @param leadingComment the comment, if it precedes all code
 * @param trailingComment the comment, if it is at any other position
 */
public record LessonFile(String leadingComment, String code, String trailingComment) {
  private static final Pattern COMMENT_START_PATTERN =
      Pattern.compile("(?im)^[\\h\\u200B]*(/\\*+|<!--)[\\s\\h*]*lesson:?[\\h\\u200B]*$");
  private static final Pattern FIELD_PATTERN =
      Pattern.compile("([a-zA-Z]+(?:\\.[a-zA-Z]+)?)\\h*[:：]\\h*(.*)");
  private static final Pattern LINE_PADDING_PATTERN = Pattern.compile("^[\\h*]+|\\h+$|\\u200B");
  private static final Set<String> FIELD_NAMES =
      Set.of("chapter", "title", "goal", "takeaway", "tab", "view");

  public static LessonFile parse(String text) {
    Matcher startMatcher = COMMENT_START_PATTERN.matcher(text);
    if (!startMatcher.find()) {
      return new LessonFile("", text, "");
    }
    String endDelimiter = startMatcher.group(1).startsWith("<") ? "-->" : "*/";
    int endDelimiterOffset = text.indexOf(endDelimiter, startMatcher.end());
    if (endDelimiterOffset < 0) {
      return new LessonFile("", text, ""); // The run reports the unterminated comment.
    }
    String comment =
        text.substring(startMatcher.start(), endDelimiterOffset + endDelimiter.length());
    String textBeforeComment = text.substring(0, startMatcher.start());
    String textAfterComment =
        text.substring(endDelimiterOffset + endDelimiter.length()).replaceFirst("^\\s*\\n", "");
    if (textBeforeComment.isBlank()) {
      return new LessonFile(comment + "\n\n", textAfterComment, "");
    }
    return new LessonFile(
        "", textBeforeComment.stripTrailing() + "\n" + textAfterComment, "\n" + comment + "\n");
  }

  /**
   * Returns the file's text with its code replaced by {@code newCode}. A lesson comment in {@code
   * newCode} replaces the existing one.
   */
  public String formatWithCode(String newCode) {
    if (!parse(newCode).code.equals(newCode)) {
      return newCode;
    }
    return leadingComment
        + newCode
        + (trailingComment.isEmpty() || newCode.endsWith("\n") ? "" : "\n")
        + trailingComment;
  }

  /**
   * Returns the comment's fields, keyed by lowercase names such as {@code goal.ko}. A line
   * continues the previous field if it has no field name, or if it is indented further and its name
   * is not a known field.
   */
  Map<String, String> parseFields() {
    var fields = new LinkedHashMap<String, String>();
    String fieldName = "";
    int fieldIndent = 0;
    for (String rawLine : getCommentBody().lines().toList()) {
      String line = LINE_PADDING_PATTERN.matcher(rawLine).replaceAll("").replaceAll("\\h+", " ");
      Matcher fieldMatcher = FIELD_PATTERN.matcher(line);
      int indent = rawLine.length() - rawLine.replaceFirst("^[\\h*]+", "").length();
      String fieldText = line;
      if (fieldMatcher.matches()
          && (fieldName.isEmpty()
              || indent <= fieldIndent
              || isKnownField(fieldMatcher.group(1)))) {
        fieldName = fieldMatcher.group(1).toLowerCase(Locale.ROOT);
        fieldIndent = indent;
        fieldText = fieldMatcher.group(2);
      }
      if (!fieldText.isEmpty()) {
        fields.merge(
            fieldName.isEmpty() ? "goal" : fieldName,
            fieldText,
            (existingText, continuation) -> existingText + " " + continuation);
      }
    }
    return fields;
  }

  static boolean isKnownField(String fieldName) {
    return FIELD_NAMES.contains(
        fieldName.toLowerCase(Locale.ROOT).replaceFirst("\\.[a-z]{2}$", ""));
  }

  private String getCommentBody() {
    return COMMENT_START_PATTERN
        .matcher(leadingComment + trailingComment)
        .replaceFirst("")
        .replaceFirst("(\\*/|-->)\\s*$", "");
  }
}
