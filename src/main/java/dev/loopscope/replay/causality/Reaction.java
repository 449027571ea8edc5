package dev.loopscope.replay.causality;

import dev.loopscope.trace.Card;
import dev.loopscope.trace.ReactionType;
import org.jspecify.annotations.Nullable;

/**
 * One {@code await}, {@code then}, {@code catch}, {@code finally}, combinator input or adoption.
 *
 * @param card the card with which it was registered
 * @param wakeUp when it was queued and by which job, or null if it still waits at the end
 * @param execution its job, or null if that never ran
 */
public record Reaction(
    Card card,
    ReactionType type,
    TracePoint registration,
    @Nullable TracePoint wakeUp,
    @Nullable ExecutionRange execution) {
  /** The promise that it waits on, or 0 if that has no id, as in {@code await 5}. */
  public int promiseId() {
    return card.promiseId();
  }

  /** The promise that it goes on to settle, or 0, as for a top-level {@code await}. */
  public int targetPromiseId() {
    return card.targetPromiseId();
  }

  /** Returns false if a rejection passes on to {@link #targetPromiseId} with no code to stop it. */
  public boolean handlesRejection() {
    return type != ReactionType.THEN && type != ReactionType.FINALLY;
  }
}
