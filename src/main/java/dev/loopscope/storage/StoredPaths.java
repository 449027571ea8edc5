package dev.loopscope.storage;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;

/** Parses the paths that settings and drafts contain. */
public final class StoredPaths {
  private StoredPaths() {}

  /**
   * Returns empty if {@code text} is empty, or is not a valid path on this system or in this
   * locale.
   */
  public static Optional<Path> parsePath(String text) {
    try {
      return text.isEmpty() ? Optional.empty() : Optional.of(Path.of(text));
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }
}
