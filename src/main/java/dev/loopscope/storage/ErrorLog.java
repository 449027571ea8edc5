package dev.loopscope.storage;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;

/** The log of internal errors. A full log replaces the one previous log, which bounds the size. */
public final class ErrorLog {
  static final int MAX_FILE_BYTES = 1 << 20;

  private final Path file;

  public ErrorLog(Path dataDirectory) {
    file = dataDirectory.resolve("logs/errors.log");
  }

  public static ErrorLog createDefault() {
    return new ErrorLog(DataDirectory.findDefaultPath());
  }

  public Path getFile() {
    return file;
  }

  /** Appends {@code entry} with a timestamp. The file is created by the first entry. */
  public synchronized void appendEntry(String entry) {
    try {
      Files.createDirectories(file.getParent());
      if (Files.exists(file) && Files.size(file) >= MAX_FILE_BYTES) {
        Files.move(file, file.resolveSibling(file.getFileName() + ".1"), REPLACE_EXISTING);
      }
      Files.writeString(file, Instant.now() + " " + entry.stripTrailing() + "\n", CREATE, APPEND);
    } catch (IOException e) {
      // The run's message already states the error, and must not be replaced by this failure.
    }
  }
}
