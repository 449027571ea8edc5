package dev.loopscope.host.node.core;

import dev.loopscope.loop.Job;

/** A timer or an immediate. */
public interface ScheduledCallback {
  /**
   * Returns the handle, which is open until the callback has run for the last time or is cleared.
   */
  LoopHandle getHandle();

  Job getJob();

  void clear();
}
