package dev.loopscope.replay;

import dev.loopscope.trace.DomSnapshotNode;
import dev.loopscope.trace.TraceStep;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The state that the panes render at one step.
 *
 * @param index the zero-based step index
 * @param threads the main thread, followed by each worker that has started
 * @param page the current DOM, or null if there is no page yet
 * @param paintedPage the page as last painted
 * @param poolThreadCount the size of Node's thread pool, or 0 in the browser
 */
public record StepSnapshot(
    int index,
    TraceStep step,
    List<ThreadSnapshot> threads,
    @Nullable DomSnapshotNode page,
    @Nullable DomSnapshotNode paintedPage,
    int poolThreadCount) {
  public ThreadSnapshot getMainThread() {
    return threads.getFirst();
  }

  /** Returns the thread that executes this step. */
  public ThreadSnapshot getActiveThread() {
    return threads.get(step.threadId());
  }
}
