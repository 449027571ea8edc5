package dev.loopscope.course;

import dev.loopscope.snippet.FileReferences;
import dev.loopscope.snippet.SnippetReadException;
import dev.loopscope.snippet.SnippetReader;
import dev.loopscope.text.CourseText;
import dev.loopscope.text.LocalizableText;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads a directory of snippets as a course. A subdirectory is one lesson if it has an entry file
 * and no snippet that this does not load, and otherwise a chapter.
 */
public final class CourseDirectoryReader {
  /** A directory with more entries than this was probably selected by mistake. */
  public static final int MAX_FILE_COUNT = 1_000;

  private static final Pattern NUMBER_PATTERN = Pattern.compile("[0-9]{1,18}");
  private static final Pattern IGNORED_NAME_PATTERN =
      Pattern.compile(
          "(?i)\\..*|node_modules|__MACOSX|thumbs\\.db|desktop\\.ini|.*\\.(.?js|html)\\.out");

  /** Puts likely entry files first, so that they remain lessons in an import cycle. */
  private static final Comparator<Lesson> ENTRY_ORDER =
      Comparator.comparing((Lesson lesson) -> lesson.fields().isEmpty())
          .thenComparingInt(lesson -> FileReferences.getEntryRank(lesson.path()));

  private final Path rootDirectory;
  private final List<Lesson> lessons = new ArrayList<>();
  private final List<Course.Problem> problems = new ArrayList<>();
  private final LoadedFileFinder loadedFileFinder;
  private int visitedEntryCount;

  private CourseDirectoryReader(Path rootDirectory) {
    this.rootDirectory = rootDirectory;
    loadedFileFinder = new LoadedFileFinder(rootDirectory);
  }

  public static Course readCourse(Path directory) throws IOException {
    var reader = new CourseDirectoryReader(directory);
    reader.readDirectory(directory, 0);
    reader.lessons.removeIf(reader::isLoadedByLesson);
    reader.problems.removeIf(
        problem ->
            reader.loadedFileFinder.isLoaded(problem.path())
                && reader.lessons.stream()
                    .noneMatch(lesson -> lesson.path().equals(problem.path())));
    return new Course(directory, List.copyOf(reader.lessons), List.copyOf(reader.problems));
  }

  private void readDirectory(Path directory, int depth) throws IOException {
    int firstLessonIndex = lessons.size();
    for (Path entry : listEntries(directory)) {
      if (++visitedEntryCount > MAX_FILE_COUNT) {
        if (visitedEntryCount == MAX_FILE_COUNT + 1) {
          reportProblem(entry, CourseText.PROBLEM_TOO_MANY.withArguments(MAX_FILE_COUNT));
        }
        return;
      }
      if (!Files.isDirectory(entry)) {
        readFile(entry);
      } else if (depth < 2) {
        readSubdirectory(entry, depth + 1);
      } else {
        reportProblem(entry, CourseText.PROBLEM_TOO_DEEP.toText());
      }
    }
    lessons.subList(firstLessonIndex, lessons.size()).stream()
        .sorted(ENTRY_ORDER)
        .forEachOrdered(loadedFileFinder::addLesson);
  }

  private void readSubdirectory(Path directory, int depth) {
    int firstLessonIndex = lessons.size();
    int firstProblemIndex = problems.size();
    try {
      readDirectory(directory, depth);
    } catch (IOException e) {
      reportProblem(directory, CourseText.PROBLEM_ACCESS_DENIED.toText());
      return;
    }
    List<Lesson> newLessons = lessons.subList(firstLessonIndex, lessons.size());
    List<Course.Problem> newProblems = problems.subList(firstProblemIndex, problems.size());
    List<Lesson> entries = newLessons.stream().filter(lesson -> !isLoadedByLesson(lesson)).toList();
    if (entries.size() == 1 && isEntryFile(entries.getFirst(), directory, depth)) {
      Lesson entry = entries.getFirst();
      newLessons.clear();
      newLessons.add(entry.toDirectoryLesson());
      // Its other files are data, which the run can read by a computed name.
      newProblems.removeIf(problem -> !problem.path().equals(entry.path()));
    } else if (depth > 1 && visitedEntryCount <= MAX_FILE_COUNT) {
      newLessons.clear();
      newProblems.clear();
      reportProblem(directory, CourseText.PROBLEM_TOO_DEEP.toText());
    }
  }

  /**
   * Returns whether {@code lesson} makes {@code directory} one lesson. A chapter can also have just
   * one lesson, which loads nothing.
   */
  private boolean isEntryFile(Lesson lesson, Path directory, int depth) {
    return FileReferences.getDirectoryPrefix(lesson.path()).equals(getRelativePath(directory) + "/")
        && (FileReferences.getEntryRank(lesson.path()) <= 1
            || (!lesson.fields().isEmpty()
                && (depth > 1 || loadedFileFinder.isLoaded(getRelativePath(directory)))));
  }

  private boolean isLoadedByLesson(Lesson lesson) {
    return lesson.fields().isEmpty() && loadedFileFinder.isLoaded(lesson.path());
  }

  private void readFile(Path file) {
    // Reading a pipe or device could block indefinitely.
    if (!SnippetReader.hasSnippetExtension(getRelativePath(file))
        || (Files.exists(file) && !Files.isRegularFile(file))) {
      reportProblem(file, CourseText.PROBLEM_FILE_TYPE.toText());
      return;
    }
    try {
      // Resolving the path from its string form detects a file name that the locale cannot encode.
      String text =
          SnippetReader.read(rootDirectory.resolve(SnippetReader.parsePath(getRelativePath(file))));
      var lesson = Lesson.of(getRelativePath(file), text);
      if (lesson.code().isBlank()) {
        reportProblem(file, CourseText.PROBLEM_EMPTY.toText());
        return;
      }
      lessons.add(lesson);
      lesson.fields().forEach((fieldName, value) -> validateField(file, fieldName, value));
    } catch (SnippetReadException e) {
      reportProblem(file, e.getLocalizableMessage());
    }
  }

  private void validateField(Path file, String fieldName, String value) {
    if (!LessonFile.isKnownField(fieldName)) {
      reportProblem(file, CourseText.PROBLEM_FIELD.withArguments(fieldName));
    } else if (value.length() > Lesson.MAX_FIELD_LENGTH) {
      reportProblem(
          file, CourseText.PROBLEM_TOO_LONG.withArguments(fieldName, Lesson.MAX_FIELD_LENGTH));
    }
  }

  private void reportProblem(Path file, LocalizableText cause) {
    problems.add(new Course.Problem(getRelativePath(file), cause));
  }

  private String getRelativePath(Path file) {
    return rootDirectory.relativize(file).toString().replace(File.separatorChar, '/');
  }

  private static List<Path> listEntries(Path directory) throws IOException {
    try (Stream<Path> entries = Files.list(directory)) {
      return entries
          .filter(entry -> !IGNORED_NAME_PATTERN.matcher(entry.getFileName().toString()).matches())
          .sorted(
              Comparator.comparing(CourseDirectoryReader::getSortKey).thenComparing(Path::toString))
          .toList();
    }
  }

  /** Returns a key for case-insensitive natural ordering, in which 2 sorts before 10. */
  private static String getSortKey(Path entry) {
    return NUMBER_PATTERN
        .matcher(entry.getFileName().toString().toLowerCase(Locale.ROOT))
        .replaceAll(
            numberMatch -> "0".repeat(18 - numberMatch.group().length()) + numberMatch.group());
  }
}
