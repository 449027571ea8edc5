package dev.loopscope.host.events;

import dev.loopscope.engine.JsValue;

/** The host-specific behaviour of event dispatch. */
public interface EventHost {
  /** Called when a listener has returned and the call stack is empty. */
  void onListenerFinished();

  /** Called when a listener throws {@code error}. Dispatch continues. */
  void onListenerError(JsValue error);

  /** Called when a listener returns the object {@code result}, which may be a promise. */
  void onListenerResult(JsValue result);

  /**
   * Starts the timer of {@code AbortSignal.timeout}, which runs {@code abortAction} after {@code
   * delayMillis}.
   */
  void scheduleAbortTimeout(long delayMillis, Runnable abortAction);
}
