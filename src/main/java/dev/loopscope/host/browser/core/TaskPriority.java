package dev.loopscope.host.browser.core;

/**
 * The priorities of Chromium's scheduler, highest first. Enqueue order applies only within a
 * priority.
 */
public enum TaskPriority {
  INPUT,
  /** A {@code scheduler.yield} continuation runs before new tasks of the same priority. */
  USER_BLOCKING_CONTINUATION,
  USER_BLOCKING,
  CONTINUATION,
  NORMAL,
  BACKGROUND_CONTINUATION,
  BACKGROUND
}
