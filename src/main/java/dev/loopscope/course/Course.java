package dev.loopscope.course;

import dev.loopscope.snippet.BundledSamples;
import dev.loopscope.text.LocalizableText;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An ordered list of lessons.
 *
 * @param directory the directory that the lessons were read from, or null for the built-in course
 * @param problems the files that were skipped or have invalid metadata, each with the cause
 */
public record Course(@Nullable Path directory, List<Lesson> lessons, List<Problem> problems) {
  /** A validation problem in the file at {@code path}. */
  public record Problem(String path, LocalizableText cause) {}

  public static Course loadBuiltIn() {
    return new Course(
        null,
        BundledSamples.readSamples().entrySet().stream()
            .map(entry -> Lesson.of(entry.getKey(), entry.getValue()))
            .toList(),
        List.of());
  }

  public Optional<Lesson> findLessonByPath(String path) {
    return lessons.stream().filter(lesson -> lesson.path().equals(path)).findFirst();
  }

  /**
   * Returns the 1-based position of {@code lesson}, or 0 if its file is no longer in the course.
   */
  public int getLessonNumber(Lesson lesson) {
    return findLessonByPath(lesson.path()).map(lessons::indexOf).orElse(-1) + 1;
  }

  public Optional<Lesson> findLessonByNumber(int lessonNumber) {
    return lessonNumber < 1 || lessonNumber > lessons.size()
        ? Optional.empty()
        : Optional.of(lessons.get(lessonNumber - 1));
  }

  /**
   * Returns the last {@code chapter} field at or before {@code lesson} in its directory, falling
   * back to the directory name, which may be empty.
   */
  public String getChapterTitle(Lesson lesson, Locale locale) {
    return lessons.subList(0, getLessonNumber(lesson)).reversed().stream()
        .takeWhile(precedingLesson -> precedingLesson.getDirectory().equals(lesson.getDirectory()))
        .map(precedingLesson -> precedingLesson.getLocalizedField("chapter", locale))
        .filter(chapter -> !chapter.isEmpty())
        .findFirst()
        .orElse(lesson.getDirectory());
  }

  /**
   * Returns the lessons whose metadata, in any language, or code contains every term of {@code
   * query}. Title matches come first. A numeric query returns the lesson with that number.
   */
  public List<Lesson> searchLessons(String query, Locale locale) {
    String normalizedQuery = normalizeForSearch(query).strip();
    if (normalizedQuery.matches("[0-9]{1,4}")
        && findLessonByNumber(Integer.parseInt(normalizedQuery)).isPresent()) {
      return findLessonByNumber(Integer.parseInt(normalizedQuery)).stream().toList();
    }
    List<String> queryTerms = List.of(normalizedQuery.split("\\s+"));
    Predicate<String> containsAllTerms =
        text -> queryTerms.stream().allMatch(normalizeForSearch(text)::contains);
    Function<Lesson, String> metadataExtractor =
        lesson -> lesson.path() + getChapterTitle(lesson, locale) + lesson.fields().values();
    return lessons.stream()
        .filter(lesson -> containsAllTerms.test(metadataExtractor.apply(lesson) + lesson.code()))
        .sorted(
            Comparator.comparing((Lesson lesson) -> !containsAllTerms.test(lesson.getTitle(locale)))
                .thenComparing(lesson -> !containsAllTerms.test(metadataExtractor.apply(lesson))))
        .toList();
  }

  /**
   * Converts {@code text} to lowercase NFKC. This also composes Hangul, which macOS stores
   * decomposed in file names.
   */
  private static String normalizeForSearch(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
  }
}
