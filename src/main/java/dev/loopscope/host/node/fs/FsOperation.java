package dev.loopscope.host.node.fs;

import static java.util.stream.Collectors.joining;

import dev.loopscope.engine.JsValue;
import dev.loopscope.host.events.AbortSignalState;
import dev.loopscope.host.node.core.Errno;
import dev.loopscope.host.node.pool.PoolRequest;
import dev.loopscope.trace.UnitConversions;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One call of an {@code fs} function: its thread pool operations and its result. */
final class FsOperation {
  /**
   * MODEL: the duration of a short system call, including dispatch to a pool thread and completion.
   */
  private static final long SYSCALL_NANOS = 150 * UnitConversions.NANOS_PER_MICROSECOND;

  /** MODEL: the disk throughput is 1 GB/s. */
  private static final long NANOS_PER_BYTE = 1;

  final PoolRequest poolRequest;

  private final FsContext fsContext;
  private final String apiName;
  private List<String> errorPaths = List.of();
  private @Nullable String requiredPath;
  private Supplier<? extends @Nullable Object> resultSupplier = () -> null;
  private @Nullable AbortSignalState signal;
  private @Nullable Supplier<JsValue> errorSupplier;
  private Runnable cleanupAction = () -> {};

  FsOperation(FsContext fsContext, String apiName) {
    this.fsContext = fsContext;
    this.apiName = apiName;
    poolRequest = new PoolRequest(apiName);
  }

  /** Sets the unresolved paths that the errors of subsequently added system calls report. */
  FsOperation setErrorPaths(String... rawPaths) {
    errorPaths = List.of(rawPaths);
    return this;
  }

  /**
   * Declares that {@code rawPath} must exist, so that the UI can suggest adding the file if it does
   * not.
   */
  FsOperation requirePath(String rawPath) {
    requiredPath = rawPath;
    if (!fsContext.fileSystem.pathExists(FsContext.toAbsolutePath(rawPath))) {
      poolRequest.expectFailure();
    }
    return this;
  }

  FsOperation addSyscall(String syscall, Runnable effect) {
    return addSyscall(syscall, 0, effect);
  }

  FsOperation addSyscall(String syscall, long byteCount, Runnable effect) {
    List<String> reportedPaths = errorPaths;
    poolRequest.addOperation(
        syscall,
        SYSCALL_NANOS + byteCount * NANOS_PER_BYTE,
        () -> executeSyscall(syscall, reportedPaths, effect));
    return this;
  }

  /** Adds {@code count} system calls that have no effect, unless the call is synchronous. */
  FsOperation addPoolRoundTrips(String syscall, int count) {
    for (int index = 0; index < count && !isSynchronous(); index++) {
      addSyscall(syscall, () -> {});
    }
    return this;
  }

  boolean isSynchronous() {
    return apiName.endsWith("Sync");
  }

  boolean usesCallback() {
    return !isSynchronous()
        && !apiName.startsWith("fs.promises.")
        && !apiName.startsWith("handle.");
  }

  FsOperation setResultSupplier(Supplier<? extends @Nullable Object> supplier) {
    resultSupplier = supplier;
    return this;
  }

  /**
   * Adds one system call, whose result {@code converter} converts to a JavaScript value on
   * delivery.
   */
  <T> FsOperation addSyscallWithResult(
      String syscall, Supplier<T> syscallBody, Function<T, ? extends @Nullable Object> converter) {
    var syscallResult = new AtomicReference<T>();
    return addSyscall(syscall, () -> syscallResult.set(syscallBody.get()))
        .setResultSupplier(() -> converter.apply(syscallResult.get()));
  }

  /**
   * Makes the operation fail before its next system call once the signal in {@code options} is
   * aborted.
   */
  FsOperation setAbortSignal(JsValue options) {
    signal = options.get("signal").getPeer(AbortSignalState.class);
    return this;
  }

  /** Fails the operation at once, and returns true, if its signal is already aborted. */
  boolean failIfAborted() {
    AbortSignalState abortSignal = signal;
    if (abortSignal == null || !abortSignal.isAborted()) {
      return false;
    }
    recordFailure(() -> fsContext.env.getErrorFactory().createAbortError(abortSignal.getWrapper()));
    return true;
  }

  /** Sets the {@code action} to run if a failure cancels the remaining system calls. */
  void setFailureCleanup(Runnable action) {
    cleanupAction = action;
  }

  /** Returns the result, or throws the JavaScript error if the operation failed. */
  @Nullable Object getResultOrThrow() {
    if (errorSupplier != null) {
      throw errorSupplier.get().toException();
    }
    return resultSupplier.get();
  }

  private void executeSyscall(String syscall, List<String> reportedPaths, Runnable effect) {
    if (failIfAborted()) {
      return;
    }
    try {
      effect.run();
    } catch (ErrnoException exception) {
      recordFailure(() -> createErrnoError(exception.errno, syscall, reportedPaths));
    }
  }

  private void recordFailure(Supplier<JsValue> supplier) {
    errorSupplier = supplier;
    poolRequest.cancelPendingOperations();
    cleanupAction.run();
  }

  private JsValue createErrnoError(Errno errno, String syscall, List<String> reportedPaths) {
    if (errno == Errno.ENOENT && requiredPath != null) {
      fsContext.suggestMissingFile(requiredPath);
    }
    String pathSuffix =
        reportedPaths.stream().map(path -> " '" + path + "'").collect(joining(" ->"));
    JsValue error =
        errno.createError(
            fsContext.env.getRealm(),
            syscall,
            errno + ": " + errno.getDescription() + ", " + syscall + pathSuffix);
    for (int i = 0; i < reportedPaths.size(); i++) {
      error.set(i == 0 ? "path" : "dest", reportedPaths.get(i));
    }
    return error;
  }
}
