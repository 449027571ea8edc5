package dev.loopscope.trace;

import java.util.Locale;

/** The current phase of an event loop. The first four are browser phases; the others are Node's. */
public enum LoopPhase {
  TASK,
  MICROTASK,
  RENDER,
  /** No task is runnable, or the browser is running idle callbacks. */
  IDLE,
  /** The main script, before libuv's loop starts. */
  MAIN,
  TIMERS,
  PENDING,
  /** libuv's idle and prepare handles. */
  PREPARE,
  POLL,
  CHECK,
  CLOSE,
  /** The event loop has no remaining work: {@code beforeExit} and {@code exit}. */
  EXIT;

  /** Returns the identifier used in JSON, style sheets and bundle keys. */
  public String getId() {
    return name().toLowerCase(Locale.ROOT);
  }
}
