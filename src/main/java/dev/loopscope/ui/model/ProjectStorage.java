package dev.loopscope.ui.model;

import dev.loopscope.snippet.ProjectDirectory;
import dev.loopscope.snippet.ProjectEntry;
import dev.loopscope.snippet.SnippetReadException;
import dev.loopscope.snippet.SnippetReader;
import dev.loopscope.storage.AtomicFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Reads and writes the text files in the directory of an opened file, within the limits of a run.
 */
final class ProjectStorage {
  private final Path directory;
  private final ProjectDirectory projectDirectory;

  ProjectStorage(Path mainFile) {
    directory = mainFile.toAbsolutePath().resolveSibling("");
    projectDirectory = new ProjectDirectory(directory, directory);
  }

  Path resolvePath(String path) {
    return directory.resolve(path);
  }

  /** Returns the text of {@code path}, or empty if it is not a text file of the project. */
  Optional<String> readText(String path) {
    ProjectEntry entry =
        isPackagePath(path) ? ProjectEntry.MISSING : projectDirectory.readEntry(path);
    try {
      return entry.kind() == ProjectEntry.Kind.FILE
          ? Optional.of(SnippetReader.read(new ByteArrayInputStream(entry.content())))
          : Optional.empty();
    } catch (SnippetReadException e) {
      return Optional.empty();
    }
  }

  /** Returns whether a run would read a file that is written to {@code path}. */
  boolean canStore(String path) {
    for (int slashIndex = path.indexOf('/');
        slashIndex >= 0;
        slashIndex = path.indexOf('/', slashIndex + 1)) {
      if (!isMissingOr(path.substring(0, slashIndex), ProjectEntry.Kind.DIRECTORY)) {
        return false;
      }
    }
    return !isPackagePath(path)
        && !path.matches(".*[*?\"<>|\\p{Cntrl}].*")
        && isMissingOr(path, ProjectEntry.Kind.FILE);
  }

  /** Writes {@code text} atomically, with the line endings that {@code file} has. */
  static void writeText(Path file, String text) throws IOException {
    boolean hasCarriageReturns =
        Files.isRegularFile(file)
            && Files.readString(file, StandardCharsets.ISO_8859_1).contains("\r\n");
    AtomicFile.write(file, hasCarriageReturns ? text.replace("\n", "\r\n") : text);
  }

  private boolean isMissingOr(String path, ProjectEntry.Kind expectedKind) {
    ProjectEntry.Kind kind = projectDirectory.readEntry(path).kind();
    return kind == expectedKind || kind == ProjectEntry.Kind.MISSING;
  }

  private static boolean isPackagePath(String path) {
    return ("/" + path).contains("/node_modules/");
  }
}
