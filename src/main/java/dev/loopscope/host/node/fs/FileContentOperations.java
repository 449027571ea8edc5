package dev.loopscope.host.node.fs;

import dev.loopscope.engine.JsValue;
import dev.loopscope.host.binding.NodeErrorFactory;
import dev.loopscope.host.node.stream.BufferEncoding;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;

/** The {@code fs} functions that open, read and write files. */
final class FileContentOperations {
  /** The number of bytes that {@code readFile} reads in one thread pool operation. */
  private static final int CHUNK_BYTES = 512 * 1024;

  private static final int CURRENT_POSITION = -1;

  private final FsContext fsContext;
  private final InMemoryFileSystem fileSystem;

  FileContentOperations(FsContext fsContext) {
    this.fsContext = fsContext;
    fileSystem = fsContext.fileSystem;
  }

  void registerOperations() {
    fsContext.operationBuilders.put("readFile", this::buildReadFile);
    fsContext.operationBuilders.put(
        "writeFile", (operation, arguments) -> buildWriteFile(operation, arguments, "w"));
    fsContext.operationBuilders.put(
        "appendFile", (operation, arguments) -> buildWriteFile(operation, arguments, "a"));
    fsContext.operationBuilders.put("open", this::buildOpen);
    fsContext.operationBuilders.put("read", this::buildRead);
    fsContext.operationBuilders.put("write", this::buildWrite);
    registerDescriptorOperation("close", fileSystem::closeFile);
    registerDescriptorOperation("fsync", fileSystem::getOpenFile);
    registerDescriptorOperation("fdatasync", fileSystem::getOpenFile);
    fsContext.operationBuilders.put(
        "ftruncate",
        (operation, arguments) -> {
          int fd = fsContext.getValidatedFd(arguments.apply(0));
          long length = Math.max(0, (long) arguments.apply(1).asNumber());
          return operation.addSyscall(
              "ftruncate",
              () -> fileSystem.getOpenFile(fd).inode.setSize(length, fileSystem.getCurrentNanos()));
        });
    fsContext.operationBuilders.put("truncate", this::buildTruncate);
  }

  private void registerDescriptorOperation(String syscall, IntConsumer effect) {
    fsContext.operationBuilders.put(
        syscall,
        (operation, arguments) -> {
          int fd = fsContext.getValidatedFd(arguments.apply(0));
          return operation.addSyscall(syscall, () -> effect.accept(fd));
        });
  }

  /** Builds {@code readFile} from four thread pool operations: open, fstat, read and close. */
  private FsOperation buildReadFile(FsOperation operation, IntFunction<JsValue> arguments) {
    JsValue encoding = fsContext.getValidatedEncoding(arguments.apply(1));
    JsValue pathOrFd = arguments.apply(0);
    int fileSize =
        pathOrFd.isNumber() ? 0 : getFileSize(fsContext.getValidatedPath(pathOrFd, "path"));
    var content = new ByteArrayOutputStream();
    Consumer<IntSupplier> addReadSyscalls =
        fd -> {
          operation.addSyscall("fstat", () -> fileSystem.getOpenFile(fd.getAsInt()));
          for (int offset = 0; offset == 0 || offset < fileSize; offset += CHUNK_BYTES) {
            int maxLength = offset + CHUNK_BYTES < fileSize ? CHUNK_BYTES : Integer.MAX_VALUE;
            operation.addSyscall(
                "read",
                Math.min(CHUNK_BYTES, fileSize - offset),
                () ->
                    content.writeBytes(
                        fileSystem.getOpenFile(fd.getAsInt()).read(CURRENT_POSITION, maxLength)));
          }
        };
    wrapWithOpenAndClose(
        operation.setAbortSignal(arguments.apply(1)),
        pathOrFd,
        fsContext.parseFlags(arguments.apply(1).get("flag"), "r"),
        addReadSyscalls);
    return operation.setResultSupplier(
        () -> fsContext.bufferModule.toStringOrBuffer(content.toByteArray(), encoding));
  }

  /** Builds {@code writeFile} from three thread pool operations: open, write and close. */
  private FsOperation buildWriteFile(
      FsOperation operation, IntFunction<JsValue> arguments, String defaultFlags) {
    JsValue options = arguments.apply(2);
    byte[] bytes =
        fsContext.bufferModule.toBytes(
            arguments.apply(1), fsContext.getValidatedEncoding(options), "data");
    wrapWithOpenAndClose(
        operation.setAbortSignal(options),
        arguments.apply(0),
        fsContext.parseFlags(options.get("flag"), defaultFlags),
        fd -> {
          // The promise API writes in chunks, and the others in one system call.
          int chunkLength =
              operation.usesCallback() || operation.isSynchronous()
                  ? Integer.MAX_VALUE
                  : CHUNK_BYTES;
          for (long offset = 0; offset == 0 || offset < bytes.length; offset += chunkLength) {
            byte[] chunk =
                Arrays.copyOfRange(
                    bytes, (int) offset, (int) Math.min(bytes.length, offset + chunkLength));
            operation.addSyscall(
                "write",
                chunk.length,
                () -> fileSystem.getOpenFile(fd.getAsInt()).write(CURRENT_POSITION, chunk));
          }
        });
    return operation;
  }

  private FsOperation buildTruncate(FsOperation operation, IntFunction<JsValue> arguments) {
    long length = Math.max(0, (long) arguments.apply(1).asNumber());
    wrapWithOpenAndClose(
        operation,
        arguments.apply(0),
        new OpenFlags(OpenFlags.READ_WRITE),
        fd ->
            operation.addSyscall(
                "ftruncate",
                () ->
                    fileSystem
                        .getOpenFile(fd.getAsInt())
                        .inode
                        .setSize(length, fileSystem.getCurrentNanos())));
    return operation;
  }

  /**
   * Adds the system calls of {@code addSyscalls} between an open and a close, which are omitted if
   * {@code pathOrFd} is a file descriptor.
   */
  private void wrapWithOpenAndClose(
      FsOperation operation, JsValue pathOrFd, OpenFlags flags, Consumer<IntSupplier> addSyscalls) {
    if (pathOrFd.isNumber()) {
      int existingFd = fsContext.getValidatedFd(pathOrFd);
      addSyscalls.accept(() -> existingFd);
      return;
    }
    var fd = new AtomicInteger();
    String absolutePath = prepareOpen(operation, pathOrFd, flags);
    operation.addSyscall(
        "open",
        () -> {
          fd.set(fileSystem.openFile(absolutePath, flags));
          operation.setFailureCleanup(() -> fileSystem.closeFile(fd.get()));
        });
    operation.setErrorPaths();
    addSyscalls.accept(fd::get);
    operation.addSyscall("close", () -> fileSystem.closeFile(fd.get()));
  }

  private String prepareOpen(FsOperation operation, JsValue pathOrFd, OpenFlags flags) {
    String rawPath = fsContext.getValidatedPath(pathOrFd, "path");
    operation.setErrorPaths(rawPath);
    if (!flags.hasCreateFlag()) {
      operation.requirePath(rawPath);
    }
    return FsContext.toAbsolutePath(rawPath);
  }

  private FsOperation buildOpen(FsOperation operation, IntFunction<JsValue> arguments) {
    OpenFlags flags = fsContext.parseFlags(arguments.apply(1), "r");
    String absolutePath = prepareOpen(operation, arguments.apply(0), flags);
    return operation.addSyscallWithResult(
        "open", () -> fileSystem.openFile(absolutePath, flags), fd -> fd);
  }

  private FsOperation buildRead(FsOperation operation, IntFunction<JsValue> arguments) {
    int fd = fsContext.getValidatedFd(arguments.apply(0));
    ByteBuffer buffer = fsContext.bufferModule.getByteView(arguments.apply(1), "buffer");
    BufferRange range = parseBufferRange(arguments, buffer.remaining());
    return operation.addSyscallWithResult(
        "read",
        () -> fileSystem.getOpenFile(fd).read(range.position(), range.length()),
        bytes -> {
          buffer.put(range.offset(), bytes);
          return bytes.length;
        });
  }

  private FsOperation buildWrite(FsOperation operation, IntFunction<JsValue> arguments) {
    int fd = fsContext.getValidatedFd(arguments.apply(0));
    boolean isString = arguments.apply(1).isString();
    byte[] sourceBytes =
        fsContext.bufferModule.toBytes(arguments.apply(1), arguments.apply(3), "buffer");
    BufferRange range =
        isString
            ? new BufferRange(0, sourceBytes.length, parsePosition(arguments.apply(2)))
            : parseBufferRange(arguments, sourceBytes.length);
    byte[] bytes = Arrays.copyOfRange(sourceBytes, range.offset(), range.offset() + range.length());
    if (fd == 1 || fd == 2) {
      JsValue stdio = fsContext.env.requireBuiltIn("process").get(fd == 1 ? "stdout" : "stderr");
      return operation.addSyscallWithResult(
          "write",
          () -> bytes,
          writtenBytes ->
              stdio.callMethod("write", BufferEncoding.UTF8.decodeBytes(writtenBytes)).isTruthy()
                  ? writtenBytes.length
                  : 0);
    }
    return operation
        .addSyscall(
            "write", bytes.length, () -> fileSystem.getOpenFile(fd).write(range.position(), bytes))
        .setResultSupplier(() -> bytes.length);
  }

  /** A range of a buffer and the corresponding file position. */
  private record BufferRange(int offset, int length, long position) {}

  private BufferRange parseBufferRange(IntFunction<JsValue> arguments, int bufferSize) {
    boolean isOptionsObject = arguments.apply(2).isObject();
    JsValue offset = isOptionsObject ? arguments.apply(2).get("offset") : arguments.apply(2);
    JsValue length = isOptionsObject ? arguments.apply(2).get("length") : arguments.apply(3);
    NodeErrorFactory errors = fsContext.env.getErrorFactory();
    int startOffset =
        offset.isNullish() ? 0 : (int) errors.validateInteger(offset, "offset", 0, bufferSize);
    return new BufferRange(
        startOffset,
        length.isNullish()
            ? bufferSize - startOffset
            : (int) errors.validateInteger(length, "length", 0, bufferSize - startOffset),
        parsePosition(isOptionsObject ? arguments.apply(2).get("position") : arguments.apply(4)));
  }

  private static long parsePosition(JsValue positionArgument) {
    return positionArgument.isNumber() ? (long) positionArgument.asNumber() : CURRENT_POSITION;
  }

  private int getFileSize(String rawPath) {
    String absolutePath = FsContext.toAbsolutePath(rawPath);
    return fileSystem.pathExists(absolutePath)
        ? (int) Math.min(fileSystem.getInode(absolutePath).size(), Integer.MAX_VALUE)
        : 0;
  }
}
