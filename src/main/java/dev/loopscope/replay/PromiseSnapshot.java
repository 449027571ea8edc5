package dev.loopscope.replay;

import dev.loopscope.trace.Card;
import dev.loopscope.trace.PromiseState;
import dev.loopscope.trace.SourceSpan;
import java.util.List;

/**
 * The state of a promise at one step.
 *
 * @param waiters the first few cards that wait on the promise
 * @param waiterCount the total number of waiting cards
 */
public record PromiseSnapshot(
    int id,
    String label,
    SourceSpan site,
    PromiseState state,
    String value,
    List<Card> waiters,
    int waiterCount) {}
