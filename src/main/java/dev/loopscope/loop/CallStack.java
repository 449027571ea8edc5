package dev.loopscope.loop;

import dev.loopscope.trace.Card;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.StepChange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The call stack of an agent, maintained by the engine. */
public interface CallStack {
  /** The call stack of an agent whose engine is not yet created or already closed. */
  CallStack NONE =
      new CallStack() {
        @Override
        public void flushPendingSteps() {}

        @Override
        public void collectChanges(List<StepChange> changes) {}

        @Override
        public SourceSpan getCurrentSpan() {
          return SourceSpan.NONE;
        }

        @Override
        public void popDispatcherFrame() {}

        @Override
        public void runInFrame(@Nullable Card card, Runnable action) {
          action.run();
        }
      };

  /** Records the steps that were buffered for possible folding. */
  void flushPendingSteps();

  /** Appends to {@code changes} the frame and variable changes since the previous step. */
  void collectChanges(List<StepChange> changes);

  /** Returns the span of the current expression or statement. */
  SourceSpan getCurrentSpan();

  /** Pops the top frame if it is a job that only dispatches other jobs. */
  void popDispatcherFrame();

  /**
   * Runs {@code action} with {@code card}, if not null, as the top frame. An exception that it
   * throws is reported as uncaught.
   */
  void runInFrame(@Nullable Card card, Runnable action);
}
