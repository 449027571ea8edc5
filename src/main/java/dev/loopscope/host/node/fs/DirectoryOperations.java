package dev.loopscope.host.node.fs;

import dev.loopscope.engine.JsValue;
import dev.loopscope.host.common.RandomApi;
import dev.loopscope.text.FileText;
import dev.loopscope.trace.StepChange;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** The {@code fs} functions that inspect and modify the directory tree. */
final class DirectoryOperations {
  /**
   * Builds the operation of a function whose first argument is a path, passed both unmodified
   * ({@code rawPath}) and as an absolute path.
   */
  private interface PathOperationBuilder {
    FsOperation build(FsOperation operation, String rawPath, String absolutePath, JsValue options);
  }

  private final FsContext fsContext;
  private final InMemoryFileSystem fileSystem;

  DirectoryOperations(FsContext fsContext) {
    this.fsContext = fsContext;
    fileSystem = fsContext.fileSystem;
  }

  void registerOperations() {
    for (String name : List.of("stat", "lstat")) {
      registerPathOperation(
          name,
          (operation, rawPath, absolutePath, options) ->
              buildStat(operation, name, rawPath, options));
    }
    fsContext.operationBuilders.put(
        "fstat",
        (operation, arguments) -> {
          int fd = fsContext.getValidatedFd(arguments.apply(0));
          return operation.addSyscallWithResult(
              "fstat", () -> fileSystem.getOpenFile(fd).inode, fsContext.statsFactory::createStats);
        });
    registerPathOperation(
        "access",
        (operation, rawPath, absolutePath, mode) ->
            operation
                .requirePath(rawPath)
                .addSyscall(
                    "access", () -> fileSystem.getInode(absolutePath).checkAccess(mode.asInt32())));
    registerPathOperation(
        "realpath",
        (operation, rawPath, absolutePath, options) ->
            operation
                .addPoolRoundTrips(
                    "lstat",
                    operation.usesCallback()
                        ? Math.max(0, absolutePath.split("/", -1).length - 2)
                        : 0)
                .requirePath(rawPath)
                .addSyscallWithResult(
                    "realpath", () -> fileSystem.getInode(absolutePath), inode -> absolutePath));
    registerPathOperation(
        "unlink",
        (operation, rawPath, absolutePath, options) ->
            operation
                .requirePath(rawPath)
                .addSyscall("unlink", () -> fileSystem.unlinkFile(absolutePath)));
    registerPathOperation(
        "rmdir",
        (operation, rawPath, absolutePath, options) ->
            options.get("recursive").isTruthy()
                ? buildRm(operation, rawPath, absolutePath, options)
                : operation.addSyscall("rmdir", () -> fileSystem.removeDirectory(absolutePath)));
    registerPathOperation("rm", this::buildRm);
    registerPathOperation("mkdir", this::buildMkdir);
    registerPathOperation(
        "mkdtemp", (operation, prefix, absolutePath, options) -> buildMkdtemp(operation, prefix));
    registerPathOperation("readdir", this::buildReaddir);
    registerPathOperation("chmod", this::buildChmod);
    registerTwoPathOperation("rename", "rename", fileSystem::renamePath);
    registerTwoPathOperation("copyFile", "copyfile", fileSystem::copyFile);
  }

  private void registerPathOperation(String name, PathOperationBuilder builder) {
    fsContext.operationBuilders.put(
        name,
        (operation, arguments) -> {
          String rawPath = fsContext.getValidatedPath(arguments.apply(0), "path");
          return builder.build(
              operation.setErrorPaths(rawPath),
              rawPath,
              FsContext.toAbsolutePath(rawPath),
              arguments.apply(1));
        });
  }

  private void registerTwoPathOperation(
      String name, String syscall, BiConsumer<String, String> effect) {
    registerPathOperation(
        name,
        (operation, rawPath, absolutePath, destinationArgument) -> {
          String destinationPath = fsContext.getValidatedPath(destinationArgument, "dest");
          return operation
              .setErrorPaths(rawPath, destinationPath)
              .requirePath(rawPath)
              .addSyscall(
                  syscall,
                  () -> effect.accept(absolutePath, FsContext.toAbsolutePath(destinationPath)));
        });
  }

  private FsOperation buildStat(
      FsOperation operation, String syscall, String rawPath, JsValue options) {
    String absolutePath = FsContext.toAbsolutePath(rawPath);
    if (options.hasProperty("throwIfNoEntry")
        && !options.get("throwIfNoEntry").isTruthy()
        && !fsContext.probePath(absolutePath)) {
      return operation.addSyscall(syscall, () -> {});
    }
    return operation
        .requirePath(rawPath)
        .addSyscallWithResult(
            syscall, () -> fileSystem.getInode(absolutePath), fsContext.statsFactory::createStats);
  }

  private FsOperation buildChmod(
      FsOperation operation, String rawPath, String absolutePath, JsValue mode) {
    int permissionBits =
        mode.isString() && mode.asString().matches("[0-7]{1,4}")
            ? Integer.parseInt(mode.asString(), 8)
            : (int)
                fsContext.env.getErrorFactory().validateInteger(mode, "mode", 0, Integer.MAX_VALUE);
    return operation
        .requirePath(rawPath)
        .addSyscall("chmod", () -> fileSystem.getInode(absolutePath).permissions = permissionBits);
  }

  /**
   * Builds {@code rm}. MODEL: the entries of a directory share their pool operations, whereas Node
   * removes them in parallel.
   */
  private FsOperation buildRm(
      FsOperation operation, String rawPath, String absolutePath, JsValue options) {
    boolean force = options.get("force").isTruthy();
    boolean recursive = options.get("recursive").isTruthy();
    Supplier<Boolean> removeAction =
        () -> {
          boolean isSkipped = force && !fileSystem.pathExists(absolutePath);
          boolean isDirectoryError =
              !isSkipped && fileSystem.getInode(absolutePath).isDirectory && !recursive;
          if (!isSkipped && !isDirectoryError) {
            fileSystem.removeRecursively(absolutePath);
          }
          return isDirectoryError;
        };
    int roundTripCount =
        !fileSystem.pathExists(absolutePath)
            ? (force ? 1 : 0)
            : recursive || !fileSystem.getInode(absolutePath).isDirectory
                ? countRemovalSteps(fileSystem.getInode(absolutePath))
                : 0;
    return operation
        .addPoolRoundTrips("lstat", roundTripCount)
        .requirePath(rawPath)
        .addSyscallWithResult(
            "lstat",
            removeAction,
            isDirectoryError -> {
              if (isDirectoryError) {
                throw fsContext
                    .env
                    .getErrorFactory()
                    .createException(
                        "Error",
                        "ERR_FS_EISDIR",
                        "Path is a directory: rm returned EISDIR (is a directory) " + rawPath);
              }
              return null;
            });
  }

  /**
   * Returns the number of consecutive pool operations that remove {@code inode} and its entries.
   */
  private int countRemovalSteps(Inode inode) {
    // Each inode takes lstat and unlink or rmdir. A non-empty directory adds readdir and another
    // rmdir.
    return 2
        + fileSystem.listEntries(inode).values().stream()
            .mapToInt(entry -> 2 + countRemovalSteps(entry))
            .max()
            .orElse(0);
  }

  private FsOperation buildMkdir(
      FsOperation operation, String rawPath, String absolutePath, JsValue options) {
    return options.get("recursive").isTruthy()
        ? operation.addSyscallWithResult(
            "mkdir",
            () -> Optional.ofNullable(fileSystem.createDirectories(absolutePath)),
            firstCreatedPath -> firstCreatedPath.orElse(null))
        : operation
            .setErrorPaths(rawPath)
            .addSyscall("mkdir", () -> fileSystem.createInode(absolutePath, true));
  }

  private FsOperation buildMkdtemp(FsOperation operation, String prefix) {
    String directoryPath =
        prefix + RandomApi.generateUuid(fsContext.env.getRealm()).substring(0, 6);
    return operation.addSyscallWithResult(
        "mkdtemp",
        () -> fileSystem.createInode(FsContext.toAbsolutePath(directoryPath), true),
        inode -> directoryPath);
  }

  private FsOperation buildReaddir(
      FsOperation operation, String rawPath, String absolutePath, JsValue options) {
    boolean recursive = options.get("recursive").isTruthy();
    boolean withFileTypes = options.get("withFileTypes").isTruthy();
    return operation
        .requirePath(rawPath + "/example.txt")
        .addSyscallWithResult(
            "scandir",
            () -> listEntries(fileSystem.getDirectory(absolutePath), "", recursive),
            entries -> {
              reportDeniedEntries(rawPath, recursive, entries);
              return entries.stream()
                  .map(
                      entry ->
                          withFileTypes
                              ? fsContext.statsFactory.createDirent(
                                  rawPath + "/" + entry.getKey(), entry.getValue())
                              : (Object) entry.getKey())
                  .toList();
            });
  }

  /** Adds a notice if the real listing of {@code rawPath} would have more than {@code entries}. */
  private void reportDeniedEntries(
      String rawPath, boolean recursive, List<Map.Entry<String, Inode>> entries) {
    String path = FsContext.toAbsolutePath(rawPath);
    if ((fileSystem.pathExists(path) && fileSystem.hasDeniedEntries(fileSystem.getInode(path)))
        || (recursive
            && entries.stream().map(Map.Entry::getValue).anyMatch(fileSystem::hasDeniedEntries))) {
      fsContext
          .env
          .getAgent()
          .getStepRecorder()
          .addChange(
              new StepChange.ResourceMissing(
                  FileText.LISTING_INCOMPLETE.withArguments(rawPath), ""));
    }
  }

  private List<Map.Entry<String, Inode>> listEntries(
      Inode directory, String prefix, boolean recursive) {
    var entries = new ArrayList<Map.Entry<String, Inode>>();
    fileSystem
        .listEntries(directory)
        .forEach((name, inode) -> entries.add(Map.entry(prefix + name, inode)));
    if (recursive) {
      fileSystem
          .listEntries(directory)
          .forEach((name, inode) -> entries.addAll(listEntries(inode, prefix + name + "/", true)));
    }
    return entries;
  }
}
