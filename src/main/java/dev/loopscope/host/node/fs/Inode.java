package dev.loopscope.host.node.fs;

import static java.util.Objects.requireNonNull;

import dev.loopscope.host.common.SnippetFiles;
import dev.loopscope.host.node.core.Errno;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A file or a directory. One that exists at startup reads its content on first use. */
final class Inode {
  /**
   * Limits the file size, so that a snippet that writes indefinitely gets ENOSPC instead of
   * exhausting the heap.
   */
  private static final int MAX_FILE_BYTES = 128 << 20;

  final int inodeNumber;
  final long birthTimeNanos;

  /** The entries of a directory that have been looked up or created. */
  final SortedMap<String, Inode> entries = new TreeMap<>();

  /**
   * The names that were unlinked from a directory, which hide the entries at {@code initialPath}.
   */
  final Set<String> removedNames = new HashSet<>();

  /** The path at startup, or null if the run created this inode. */
  @Nullable String initialPath;

  final boolean isDirectory;
  long modifiedTimeNanos;
  int permissions;
  private byte[] bytes = {};
  private int size;

  /** The source of the content of a file, until it is read or truncated. */
  private @Nullable SnippetFiles unreadFiles;

  Inode(int inodeNumber, boolean isDirectory, long nowNanos) {
    this.inodeNumber = inodeNumber;
    this.isDirectory = isDirectory;
    birthTimeNanos = nowNanos;
    modifiedTimeNanos = nowNanos;
    permissions = isDirectory ? 0b111_101_101 : 0b110_100_100;
  }

  /** Makes this inode a copy of the one at {@code path} in {@code files}. */
  void setInitialPath(SnippetFiles files, String path) {
    initialPath = path;
    unreadFiles = isDirectory ? null : files;
  }

  long size() {
    if (unreadFiles != null) {
      return unreadFiles.readEntry(requireNonNull(initialPath)).size();
    }
    return isDirectory ? 4096 : size;
  }

  private void loadContent() {
    if (unreadFiles != null) {
      bytes = unreadFiles.readFile(requireNonNull(initialPath)).orElse(bytes).clone();
      size = bytes.length;
      unreadFiles = null;
    }
  }

  byte[] read(long position, int length) {
    if (isDirectory) {
      throw new ErrnoException(Errno.EISDIR);
    }
    loadContent();
    int startOffset = (int) Math.min(position, size);
    return Arrays.copyOfRange(
        bytes, startOffset, startOffset + Math.min(length, size - startOffset));
  }

  void write(long position, byte[] data, long nowNanos) {
    loadContent();
    setSize(Math.max(size, position + data.length), nowNanos);
    System.arraycopy(data, 0, bytes, (int) position, data.length);
  }

  void setSize(long length, long nowNanos) {
    if (isDirectory) {
      throw new ErrnoException(Errno.EISDIR);
    }
    if (length > MAX_FILE_BYTES) {
      throw new ErrnoException(Errno.ENOSPC);
    }
    if (length > 0) {
      loadContent();
    }
    unreadFiles = null;
    if (length > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.clamp(2L * bytes.length, (int) length, MAX_FILE_BYTES));
    } else if (length < size) {
      Arrays.fill(bytes, (int) length, size, (byte) 0);
    }
    size = (int) length;
    modifiedTimeNanos = nowNanos;
  }

  /**
   * Throws {@code EACCES} unless the owner has the permissions in {@code accessMode}, such as
   * {@code R_OK}.
   */
  void checkAccess(int accessMode) {
    if (((permissions >> 6) & accessMode) != accessMode) {
      throw new ErrnoException(Errno.EACCES);
    }
  }
}
