package dev.loopscope.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.UiText;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;

/**
 * Writes a file atomically, so that a crash leaves either the old or the new content, never a
 * partial write. Symbolic links and file permissions are preserved.
 */
public final class AtomicFile implements Closeable {
  static final int MAX_MOVE_ATTEMPTS = 8;
  private static final long FIRST_RETRY_DELAY_NANOS = 10_000_000;

  private final Path targetFile;
  private final Path temporaryFile;

  /** Prepares to replace {@code file}, which is unchanged until {@link #commitChanges}. */
  public AtomicFile(Path file) throws IOException {
    boolean exists = Files.exists(file);
    if (exists && !Files.isRegularFile(file)) {
      throw new NotRegularFileException(file);
    }
    if (exists && !Files.isWritable(file)) {
      throw new AccessDeniedException(file.toString());
    }
    targetFile = exists ? file.toRealPath() : file;
    temporaryFile = targetFile.resolveSibling("." + UUID.randomUUID() + ".tmp");
  }

  /** Atomically replaces the content of {@code file} with {@code text} in UTF-8. */
  public static void write(Path file, String text) throws IOException {
    try (var replacement = new AtomicFile(file)) {
      try (OutputStream outputStream = replacement.openOutputStream()) {
        outputStream.write(text.getBytes(UTF_8));
      }
      replacement.commitChanges();
    }
  }

  /** Returns a localizable description of {@code cause}, worded to follow a colon. */
  public static LocalizableText describeFailure(IOException cause) {
    return switch (cause) {
      case AccessDeniedException accessDenied -> UiText.CAUSE_DENIED.toText();
      case NoSuchFileException noSuchFile -> UiText.CAUSE_MISSING.toText();
      case FileAlreadyExistsException alreadyExists -> UiText.CAUSE_NOT_DIRECTORY.toText();
      case NotRegularFileException notRegularFile -> UiText.CAUSE_NOT_FILE.toText();
      case FileSystemException fileSystemException when fileSystemException.getReason() != null ->
          LocalizableText.ofLiteral(fileSystemException.getReason());
      default -> LocalizableText.ofLiteral(String.valueOf(cause.getMessage()));
    };
  }

  /** Opens a stream for the new content. Close it before calling {@link #commitChanges}. */
  public OutputStream openOutputStream() throws IOException {
    return new BufferedOutputStream(Files.newOutputStream(temporaryFile, CREATE_NEW, WRITE));
  }

  /** Atomically replaces {@code targetFile} with the new content. */
  public void commitChanges() throws IOException {
    try (FileChannel channel = FileChannel.open(temporaryFile, WRITE)) {
      channel.force(true);
    }
    var posixView = Files.getFileAttributeView(temporaryFile, PosixFileAttributeView.class);
    if (posixView != null && Files.exists(targetFile)) {
      posixView.setPermissions(Files.getPosixFilePermissions(targetFile));
    }
    retryWhileFileIsInUse(() -> Files.move(temporaryFile, targetFile, ATOMIC_MOVE));
  }

  /**
   * Runs {@code moveTask} up to {@link #MAX_MOVE_ATTEMPTS} times. On Windows a move fails, as
   * access denied or as a sharing violation, while a virus scanner or an indexer has either file
   * open.
   */
  static void retryWhileFileIsInUse(DataDirectory.IoTask moveTask) throws IOException {
    for (int attempt = 1; ; attempt++) {
      try {
        moveTask.run();
        return;
      } catch (FileSystemException e) {
        if (attempt == MAX_MOVE_ATTEMPTS || e instanceof NoSuchFileException) {
          throw e;
        }
        LockSupport.parkNanos(FIRST_RETRY_DELAY_NANOS << (attempt - 1));
      }
    }
  }

  /** Deletes any uncommitted content. */
  @Override
  public void close() throws IOException {
    Files.deleteIfExists(temporaryFile);
  }

  /** Thrown for a directory, pipe or device, which a rename would destroy. */
  private static final class NotRegularFileException extends FileSystemException {
    NotRegularFileException(Path file) {
      super(file.toString());
    }
  }
}
