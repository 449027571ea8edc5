package dev.loopscope.host.node.pool;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * The thread pool operations of one API call, in execution order. Most calls have one; {@code
 * readFile} has several.
 */
public final class PoolRequest {
  /**
   * One uninterrupted unit of work on a pool thread.
   *
   * @param onComplete runs when the operation ends, possibly in a clock event, so it must not call
   *     JavaScript
   */
  record Operation(String name, long durationNanos, Runnable onComplete) {}

  final String apiName;
  private final Deque<Operation> pendingOperations = new ArrayDeque<>();
  private boolean failureExpected;

  /** Creates an empty request whose card displays {@code apiName}, such as {@code fs.readFile}. */
  public PoolRequest(String apiName) {
    this.apiName = apiName;
  }

  /**
   * Creates a request with one operation and no side effect. Its result is computed when its
   * callback runs.
   */
  public static PoolRequest of(String apiName, long durationNanos) {
    return new PoolRequest(apiName).addOperation(apiName, durationNanos, () -> {});
  }

  public PoolRequest addOperation(String name, long durationNanos, Runnable onComplete) {
    pendingOperations.add(new Operation(name, durationNanos, onComplete));
    return this;
  }

  /** Marks the first operation as expected to fail, which race detection must know in advance. */
  public void expectFailure() {
    failureExpected = true;
  }

  /** Discards the operations that have not started. */
  public void cancelPendingOperations() {
    pendingOperations.clear();
  }

  Operation takeNextOperation() {
    return pendingOperations.remove();
  }

  void completeOperation(Operation operation) {
    failureExpected = false;
    operation.onComplete().run();
  }

  boolean expectsMoreOperations() {
    return !failureExpected && !pendingOperations.isEmpty();
  }

  /** Returns the total duration of {@code pendingOperations}, or 0 if {@code failureExpected}. */
  long getRemainingNanos() {
    return failureExpected
        ? 0
        : pendingOperations.stream().mapToLong(Operation::durationNanos).sum();
  }

  boolean isDone() {
    return pendingOperations.isEmpty();
  }
}
