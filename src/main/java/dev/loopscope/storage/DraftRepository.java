package dev.loopscope.storage;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/**
 * Provides one window's access to the stored drafts. A window holds a file lock for the draft that
 * it edits, so that no other window opens it. The operating system releases the lock if the process
 * is killed.
 */
public final class DraftRepository {
  private static final String DRAFT_EXTENSION = ".draft";

  private static final String DISK_TEXT_PREFIX = "disk.";

  private final Path draftDirectory;
  private final Map<String, FileChannel> lockChannels = new HashMap<>();

  public DraftRepository(DataDirectory dataDirectory) {
    draftDirectory = dataDirectory.getPath().resolve("drafts");
  }

  /**
   * Returns the drafts that no window is editing, newest first. A file that is not a draft is left
   * unchanged and passed to {@code onUnreadable}.
   */
  public synchronized List<Draft> listUnlockedDrafts(BiConsumer<Path, IOException> onUnreadable)
      throws IOException {
    if (!Files.isDirectory(draftDirectory)) {
      return List.of();
    }
    var drafts = new ArrayList<Draft>();
    try (var files = Files.newDirectoryStream(draftDirectory, "*" + DRAFT_EXTENSION)) {
      for (Path file : files) {
        String draftId = file.getFileName().toString().replace(DRAFT_EXTENSION, "");
        if (!lockChannels.containsKey(draftId) && tryLockDraft(draftId)) {
          try {
            readDraft(draftId).ifPresent(drafts::add);
          } catch (IOException e) {
            onUnreadable.accept(file, e);
          }
          releaseLock(draftId);
        }
      }
    }
    drafts.sort(Comparator.comparing(Draft::lastModified).reversed());
    return drafts;
  }

  /** Acquires the lock for {@code draftId}. Returns false if another window holds it. */
  public synchronized boolean tryLockDraft(String draftId) throws IOException {
    if (lockChannels.containsKey(draftId)) {
      return true;
    }
    Files.createDirectories(draftDirectory);
    FileChannel channel = FileChannel.open(getLockFile(draftId), CREATE, WRITE);
    if (tryLockChannel(channel)) {
      lockChannels.put(draftId, channel);
      return true;
    }
    channel.close();
    return false;
  }

  /**
   * Writes {@code draft}, which must be new or locked by this window. An archived draft is then
   * unlocked.
   */
  public synchronized void saveDraft(Draft draft) throws IOException {
    saveAndKeepLock(draft);
    if (draft.archived()) {
      releaseLock(draft.id());
    }
  }

  /** Writes {@code draft} and holds its lock until {@link #releaseLock}. */
  public synchronized void saveAndKeepLock(Draft draft) throws IOException {
    tryLockDraft(draft.id());
    var properties = new Properties();
    properties.setProperty("name", draft.name());
    properties.setProperty("file", Objects.toString(draft.file(), ""));
    properties.setProperty("text", draft.text());
    properties.setProperty("original", draft.originalText());
    draft
        .diskTexts()
        .forEach((path, text) -> properties.setProperty(DISK_TEXT_PREFIX + path, text));
    properties.setProperty("shelved", Boolean.toString(draft.archived()));
    VersionedPropertiesFile.write(getDraftFile(draft.id()), properties);
  }

  /** Deletes the draft {@code draftId} if this window holds its lock. */
  public synchronized void deleteDraft(String draftId) throws IOException {
    if (lockChannels.containsKey(draftId)) {
      Files.deleteIfExists(getDraftFile(draftId));
      releaseLock(draftId);
      Files.deleteIfExists(getLockFile(draftId));
    }
  }

  public synchronized void releaseLock(String draftId) throws IOException {
    FileChannel channel = lockChannels.remove(draftId);
    if (channel != null) {
      channel.close();
    }
  }

  /**
   * Reads the draft {@code draftId}, or returns empty if it was deleted. An invalid byte is read as
   * U+FFFD.
   */
  public Optional<Draft> readDraft(String draftId) throws IOException {
    try {
      Properties properties =
          VersionedPropertiesFile.parse(
              new String(Files.readAllBytes(getDraftFile(draftId)), StandardCharsets.UTF_8));
      String filePath = properties.getProperty("file", "");
      Instant lastModified = Files.getLastModifiedTime(getDraftFile(draftId)).toInstant();
      return Optional.of(
          new Draft(
              draftId,
              properties.getProperty("name", ""),
              StoredPaths.parsePath(filePath).orElse(null),
              properties.getProperty("text", ""),
              properties.getProperty("original", ""),
              getDiskTexts(properties),
              lastModified,
              Boolean.parseBoolean(properties.getProperty("shelved"))));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }

  private static Map<String, String> getDiskTexts(Properties properties) {
    var diskTexts = new TreeMap<String, String>();
    for (String key : properties.stringPropertyNames()) {
      if (key.startsWith(DISK_TEXT_PREFIX)) {
        diskTexts.put(key.substring(DISK_TEXT_PREFIX.length()), properties.getProperty(key));
      }
    }
    return diskTexts;
  }

  private static boolean tryLockChannel(FileChannel channel) throws IOException {
    try {
      return channel.tryLock() != null;
    } catch (OverlappingFileLockException lockedByThisProcess) {
      return false;
    }
  }

  private Path getDraftFile(String draftId) {
    return draftDirectory.resolve(draftId + DRAFT_EXTENSION);
  }

  private Path getLockFile(String draftId) {
    return draftDirectory.resolve(draftId + ".lock");
  }
}
