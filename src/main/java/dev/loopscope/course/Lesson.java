package dev.loopscope.course;

import dev.loopscope.replay.StyledText;
import dev.loopscope.snippet.FileReferences;
import dev.loopscope.text.TextTruncator;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A snippet with its lesson metadata.
 *
 * @param path the file path relative to the course directory, with forward slashes
 * @param code the file's text without the lesson comment
 * @param fields the fields of the lesson comment, keyed by names such as {@code goal} and {@code
 *     goal.ko}
 * @param ownsDirectory whether this is the entry file of a directory that is one lesson
 */
public record Lesson(String path, String code, Map<String, String> fields, boolean ownsDirectory) {
  /**
   * The maximum displayed length of a goal or takeaway. Longer text would leave too little space
   * for the diagram.
   */
  static final int MAX_FIELD_LENGTH = 400;

  public static Lesson of(String path, String text) {
    var lessonFile = LessonFile.parse(text);
    return new Lesson(path, lessonFile.code(), lessonFile.parseFields(), false);
  }

  Lesson toDirectoryLesson() {
    return new Lesson(path, code, fields, true);
  }

  public String getFileName() {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /**
   * Returns the title in {@code locale}, falling back to a title derived from the name of its file
   * or directory.
   */
  public String getTitle(Locale locale) {
    String title = getLocalizedField("title", locale);
    String baseName =
        ownsDirectory
            ? FileReferences.getBaseName(getParentPath(path))
            : getFileName().replaceFirst("\\.[^.]*$", "");
    return title.isEmpty() ? deriveTitle(baseName) : title;
  }

  public StyledText getGoal(Locale locale) {
    return parseStyledText(getLocalizedField("goal", locale));
  }

  public StyledText getTakeaway(Locale locale) {
    return parseStyledText(getLocalizedField("takeaway", locale));
  }

  /** Returns the English title of the tab to select for this lesson. */
  public String getPreferredTab() {
    return fields.getOrDefault("tab", "console");
  }

  /** Returns whether the lesson opens with the waterfall instead of the event loop's panes. */
  public boolean prefersWaterfall() {
    return "waterfall".equalsIgnoreCase(fields.get("view"));
  }

  /** Returns the subdirectory that contains the lesson, or an empty string. */
  String getDirectory() {
    return getParentPath(ownsDirectory ? getParentPath(path) : path);
  }

  private static String getParentPath(String path) {
    return path.substring(0, Math.max(0, path.lastIndexOf('/')));
  }

  /**
   * Returns the field {@code fieldName} in {@code locale}, falling back to any available language
   * and then to an empty string.
   */
  String getLocalizedField(String fieldName, Locale locale) {
    return Stream.of(
            fieldName + "." + locale.getLanguage(), fieldName, fieldName + ".en", fieldName + ".ko")
        .map(fields::get)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse("");
  }

  /** Derives a title from {@code baseName}: {@code 03-call_stack} becomes "call stack". */
  private static String deriveTitle(String baseName) {
    return baseName.replaceFirst("^\\d+[-_.]+ *(?=\\D)", "").replaceAll("[-_]+", " ");
  }

  /** Parses {@code text}, in which backticks delimit inline code. */
  private static StyledText parseStyledText(String text) {
    String[] segments = TextTruncator.truncate(text, MAX_FIELD_LENGTH).split("`", -1);
    return new StyledText(
        IntStream.range(0, segments.length)
            .filter(i -> !segments[i].isEmpty())
            .mapToObj(i -> new StyledText.Segment(segments[i], i % 2 == 1, "", false))
            .toList());
  }
}
