package dev.loopscope.course;

import dev.loopscope.snippet.FileReferences;
import dev.loopscope.snippet.SnippetReadException;
import dev.loopscope.snippet.SnippetReader;
import java.io.File;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the files of a course that its lessons load, and that are therefore not lessons. */
final class LoadedFileFinder {
  private final Path rootDirectory;
  private final Set<String> lessonPaths = new HashSet<>();
  private final Set<String> loadedPaths = new HashSet<>();

  LoadedFileFinder(Path rootDirectory) {
    this.rootDirectory = rootDirectory;
  }

  /**
   * Adds the files that {@code lesson} loads, directly or not. A file in an import cycle does not
   * load itself.
   */
  void addLesson(Lesson lesson) {
    if (!loadedPaths.contains(lesson.path()) && lessonPaths.add(lesson.path())) {
      var visitedPaths = new HashSet<>(Set.of(lesson.path()));
      visitFile(lesson, lesson.path(), lesson.code(), visitedPaths);
      visitedPaths.remove(lesson.path());
      loadedPaths.addAll(visitedPaths);
    }
  }

  /** Returns whether a lesson loads {@code path}, or a file in the directory {@code path}. */
  boolean isLoaded(String path) {
    return loadedPaths.contains(path)
        || loadedPaths.stream().anyMatch(loadedPath -> loadedPath.startsWith(path + "/"));
  }

  private void visitFile(Lesson lesson, String path, String text, Set<String> visitedPaths) {
    for (String specifier : FileReferences.findSpecifiers(text)) {
      // An import is relative to its file, but a worker or a request to the entry file.
      Stream.of(path, lesson.path())
          .flatMap(basePath -> FileReferences.listCandidatePaths(basePath, specifier).stream())
          .filter(
              candidate ->
                  !candidate.startsWith(".")
                      && new File(rootDirectory.toFile(), candidate).isFile())
          .findFirst()
          .filter(visitedPaths::add)
          .filter(SnippetReader::hasSnippetExtension)
          .ifPresent(
              loadedPath -> visitFile(lesson, loadedPath, readText(loadedPath), visitedPaths));
    }
  }

  private String readText(String path) {
    try {
      return SnippetReader.read(rootDirectory.resolve(SnippetReader.parsePath(path)));
    } catch (SnippetReadException e) {
      return ""; // The run reports it.
    }
  }
}
