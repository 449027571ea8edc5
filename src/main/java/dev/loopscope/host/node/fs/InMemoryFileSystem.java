package dev.loopscope.host.node.fs;

import static java.util.Objects.requireNonNullElse;

import dev.loopscope.host.common.SnippetFiles;
import dev.loopscope.host.node.core.Errno;
import dev.loopscope.host.node.core.ProcessSharedState;
import dev.loopscope.host.packages.ModulePaths;
import dev.loopscope.snippet.ProjectEntry;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The file system of one run, shared by all its threads. Paths are absolute and normalized. It is a
 * copy-on-write layer over the snippet's files, which it looks up on demand.
 */
final class InMemoryFileSystem {
  /** Node uses the lower file descriptors internally. */
  private static final int FIRST_DESCRIPTOR = 17;

  private static final String PACKAGES_PATH = ProcessSharedState.CWD + "/node_modules";

  private final SnippetFiles files;

  /**
   * The parent of the installed packages, if the project has no {@code node_modules} of its own.
   */
  private final Inode packagesDirectory = new Inode(0, true, 0);

  private final Inode root = new Inode(1, true, 0);
  private final Map<Integer, OpenFile> openFiles = new HashMap<>();
  private final Set<String> changedPaths = new HashSet<>();
  private final LongSupplier clock;
  private int lastInodeNumber = 1;

  InMemoryFileSystem(SnippetFiles files, LongSupplier clock) {
    this.files = files;
    root.setInitialPath(files, "/");
    packagesDirectory.setInitialPath(files, PACKAGES_PATH);
    this.clock = clock;
  }

  /** The open file description that a file descriptor refers to. */
  final class OpenFile {
    final Inode inode;
    private final OpenFlags flags;
    private long fileOffset;

    OpenFile(Inode inode, OpenFlags flags) {
      this.inode = inode;
      this.flags = flags;
    }

    /**
     * Reads up to {@code length} bytes at {@code position}, or at the current file offset if {@code
     * position} is negative.
     */
    byte[] read(long position, int length) {
      checkCondition(flags.isReadable(), Errno.EBADF);
      byte[] bytes = inode.read(position < 0 ? fileOffset : position, length);
      fileOffset += position < 0 ? bytes.length : 0;
      return bytes;
    }

    void write(long position, byte[] bytes) {
      checkCondition(flags.isWritable(), Errno.EBADF);
      long writePosition =
          flags.hasAppendFlag() ? inode.size() : position < 0 ? fileOffset : position;
      inode.write(writePosition, bytes, getCurrentNanos());
      fileOffset = position < 0 ? writePosition + bytes.length : fileOffset;
    }
  }

  long getCurrentNanos() {
    return clock.getAsLong();
  }

  boolean pathExists(String path) {
    try {
      getInode(path);
      return true;
    } catch (ErrnoException exception) {
      return false;
    }
  }

  /** Returns the content of the file at {@code path}, if there is one. */
  Optional<byte[]> readFile(String path) {
    return isFile(path) ? Optional.of(getInode(path).read(0, Integer.MAX_VALUE)) : Optional.empty();
  }

  boolean isFile(String path) {
    return pathExists(path) && !getInode(path).isDirectory;
  }

  /** Returns whether {@code path} has existed at any time during this run. */
  boolean hasEverExisted(String path) {
    return changedPaths.contains(path) || files.readEntry(path).kind() == ProjectEntry.Kind.FILE;
  }

  Inode getInode(String path) {
    if (path.equals("/")) {
      return root;
    }
    String parentPath = getParentPath(path);
    Inode directory =
        parentPath.equals(PACKAGES_PATH) && !pathExists(parentPath)
            ? packagesDirectory
            : getDirectory(parentPath);
    Inode inode = findEntry(directory, getBaseName(path));
    if (inode == null) {
      throw new ErrnoException(Errno.ENOENT);
    }
    return inode;
  }

  private @Nullable Inode findEntry(Inode directory, String name) {
    String initialPath = directory.initialPath;
    if (initialPath != null
        && !directory.entries.containsKey(name)
        && !directory.removedNames.contains(name)) {
      ProjectEntry.Kind kind = files.readEntry(ModulePaths.resolvePath(initialPath, name)).kind();
      if (kind != ProjectEntry.Kind.MISSING && kind != ProjectEntry.Kind.DENIED) {
        addInitialEntry(directory, initialPath, name, kind == ProjectEntry.Kind.DIRECTORY);
      }
    }
    return directory.entries.get(name);
  }

  /** Returns all entries of {@code directory} by name, without reading any file. */
  SortedMap<String, Inode> listEntries(Inode directory) {
    String initialPath = directory.initialPath;
    if (directory.isDirectory && initialPath != null) {
      for (String childName : files.readEntry(initialPath).childNames()) {
        String name = childName.replace("/", "");
        if (!directory.entries.containsKey(name) && !directory.removedNames.contains(name)) {
          addInitialEntry(directory, initialPath, name, childName.endsWith("/"));
        }
      }
    }
    return directory.entries;
  }

  /** Returns whether the real {@code directory} has entries that {@link #listEntries} omits. */
  boolean hasDeniedEntries(Inode directory) {
    return directory.initialPath != null
        && files.readEntry(directory.initialPath).hasDeniedChildren();
  }

  private void addInitialEntry(
      Inode directory, String directoryPath, String name, boolean isDirectory) {
    var inode = new Inode(++lastInodeNumber, isDirectory, 0);
    inode.setInitialPath(files, ModulePaths.resolvePath(directoryPath, name));
    directory.entries.put(name, inode);
  }

  Inode getDirectory(String path) {
    Inode inode = getInode(path);
    checkCondition(inode.isDirectory, Errno.ENOTDIR);
    return inode;
  }

  int openFile(String path, OpenFlags flags) {
    boolean isNew = flags.hasCreateFlag() && (flags.hasExclusiveFlag() || !pathExists(path));
    Inode inode = isNew ? createInode(path, false) : getInode(path);
    checkCondition(!inode.isDirectory || !flags.isWritable(), Errno.EISDIR);
    inode.checkAccess(flags.getAccessMode());
    if (flags.hasTruncateFlag()) {
      inode.setSize(0, getCurrentNanos());
    }
    int descriptor = FIRST_DESCRIPTOR;
    while (openFiles.containsKey(descriptor)) {
      descriptor++;
    }
    openFiles.put(descriptor, new OpenFile(inode, flags));
    return descriptor;
  }

  OpenFile getOpenFile(int descriptor) {
    OpenFile file = openFiles.get(descriptor);
    if (file == null) {
      throw new ErrnoException(Errno.EBADF);
    }
    return file;
  }

  void closeFile(int descriptor) {
    checkCondition(openFiles.remove(descriptor) != null, Errno.EBADF);
  }

  Inode createInode(String path, boolean isDirectory) {
    checkCondition(!pathExists(path), Errno.EEXIST);
    var inode = new Inode(++lastInodeNumber, isDirectory, getCurrentNanos());
    linkInode(path, inode);
    return inode;
  }

  /**
   * Creates {@code path} and its missing parents. Returns the first directory created, or null if
   * {@code path} already exists.
   */
  @Nullable String createDirectories(String path) {
    if (pathExists(path)) {
      checkCondition(getInode(path).isDirectory, Errno.EEXIST);
      return null;
    }
    String firstCreatedPath =
        pathExists(getParentPath(path)) ? null : createDirectories(getParentPath(path));
    createInode(path, true);
    return requireNonNullElse(firstCreatedPath, path);
  }

  void unlinkFile(String path) {
    checkCondition(!getInode(path).isDirectory, Errno.EISDIR);
    removeRecursively(path);
  }

  void removeDirectory(String path) {
    checkCondition(listEntries(getDirectory(path)).isEmpty(), Errno.ENOTEMPTY);
    removeRecursively(path);
  }

  void removeRecursively(String path) {
    checkCondition(getInode(path) != root, Errno.EPERM);
    Inode directory = getDirectory(getParentPath(path));
    directory.entries.remove(getBaseName(path));
    directory.removedNames.add(getBaseName(path));
    changedPaths.add(path);
  }

  void copyFile(String sourcePath, String destinationPath) {
    writeFile(destinationPath, getInode(sourcePath).read(0, Integer.MAX_VALUE));
  }

  private void writeFile(String path, byte[] bytes) {
    int descriptor = openFile(path, OpenFlags.WRITE);
    getOpenFile(descriptor).write(0, bytes);
    closeFile(descriptor);
  }

  void renamePath(String sourcePath, String destinationPath) {
    Inode sourceInode = getInode(sourcePath);
    getDirectory(getParentPath(destinationPath));
    checkCondition(!destinationPath.startsWith(sourcePath + "/"), Errno.EINVAL);
    if (pathExists(destinationPath) && !sourcePath.equals(destinationPath)) {
      if (sourceInode.isDirectory) {
        removeDirectory(destinationPath);
      } else {
        unlinkFile(destinationPath);
      }
    }
    removeRecursively(sourcePath);
    linkInode(destinationPath, sourceInode);
  }

  private void linkInode(String path, Inode inode) {
    getDirectory(getParentPath(path)).entries.put(getBaseName(path), inode);
    changedPaths.add(path);
  }

  static String getParentPath(String path) {
    return path.substring(0, Math.max(1, path.lastIndexOf('/')));
  }

  private static String getBaseName(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  private static void checkCondition(boolean condition, Errno errno) {
    if (!condition) {
      throw new ErrnoException(errno);
    }
  }
}
