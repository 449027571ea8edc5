package dev.loopscope.engine;

import com.oracle.truffle.api.exception.AbstractTruffleException;
import dev.loopscope.trace.SourceSpan;
import org.jspecify.annotations.Nullable;

/**
 * Finds the code that resolves or rejects a promise. A function's completion settles its promise
 * only after the frame is popped, so the last completion is kept.
 */
final class SettlementLocator {
  private @Nullable Throwable lastException;
  private SourceSpan throwSpan = SourceSpan.NONE;
  private @Nullable CallFrame exitedFrame;
  private boolean hasExitedByThrow;

  /** Forgets the last exception, which an {@code await} in the new job may throw again. */
  void onJobStarted() {
    lastException = null;
    exitedFrame = null;
  }

  /** Keeps {@code span} if it is the first statement or call that {@code exception} leaves. */
  void onExceptionPropagated(Throwable exception, SourceSpan span) {
    if (exception instanceof AbstractTruffleException
        && exception != lastException
        && span.exists()) {
      lastException = exception;
      throwSpan = span;
    }
  }

  void onFunctionExited(CallFrame frame, @Nullable Throwable exception) {
    exitedFrame = frame;
    hasExitedByThrow = exception != null && exception == lastException;
  }

  /** Returns the span of the code that is resolving or rejecting {@code promiseId} now. */
  SourceSpan findSettlementSpan(int promiseId, @Nullable CallFrame topFrame) {
    CallFrame frame = exitedFrame;
    if (frame != null && frame.parent == topFrame) {
      boolean isResultOfFrame = promiseId != 0 && frame.resultPromiseId == promiseId;
      boolean isCaughtByBuiltIn = topFrame != null && topFrame.locals == null;
      if (hasExitedByThrow && (isResultOfFrame || isCaughtByBuiltIn)) {
        return throwSpan;
      }
      if (isResultOfFrame) {
        return frame.currentSpan;
      }
    }
    return topFrame == null ? SourceSpan.NONE : topFrame.currentSpan;
  }
}
