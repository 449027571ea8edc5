package dev.loopscope.loop;

import dev.loopscope.trace.SourceSpan;

/** What the engine can prove about the repeating work of the code that an agent has loaded. */
public interface TerminationAnalysis {
  /** The analysis of an agent that has no engine, which proves nothing. */
  TerminationAnalysis NONE =
      new TerminationAnalysis() {
        @Override
        public boolean canStopWork() {
          return true;
        }

        @Override
        public boolean canClearInterval() {
          return true;
        }

        @Override
        public boolean repliesToEveryMessage() {
          return false;
        }

        @Override
        public boolean isInEndlessCycle(SourceSpan callSite) {
          return false;
        }
      };

  /** Returns whether any code can end a thread, abort or unreference work, or throw explicitly. */
  boolean canStopWork();

  boolean canClearInterval();

  /** Returns whether the code listens to messages, and each listener always posts to a listener. */
  boolean repliesToEveryMessage();

  /**
   * Returns whether the code at {@code callSite} always runs again, unless an operation fails or
   * {@link #canStopWork} holds.
   */
  boolean isInEndlessCycle(SourceSpan callSite);
}
