package dev.loopscope.host.node.core;

import dev.loopscope.engine.JsValue;
import dev.loopscope.loop.RunAbortedException;
import org.jspecify.annotations.Nullable;

/**
 * Handles the exit of a thread: the main thread ends the process, and a worker notifies its parent.
 */
public interface ThreadExitHandler {
  /** The reason that a thread exits. */
  enum ExitCause {
    /** No handle keeps the event loop alive. */
    LOOP_EMPTY,
    /** The thread called {@code process.exit}. */
    PROCESS_EXIT,
    UNCAUGHT_ERROR
  }

  /** Called when no listener handled an error and the {@code exit} listeners are about to run. */
  default void onExitEventAfterError() {}

  /**
   * Called when no listener handled {@code error}, after the {@code exit} listeners and before
   * {@link #onThreadExit}.
   */
  void onFatalError(JsValue error);

  /**
   * Returns the exception that unwinds the thread's stack.
   *
   * @param exitCode the exit code, or null if none was set
   */
  RunAbortedException onThreadExit(ExitCause cause, @Nullable Integer exitCode);
}
