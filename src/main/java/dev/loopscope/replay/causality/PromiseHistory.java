package dev.loopscope.replay.causality;

import dev.loopscope.trace.PromiseKind;
import dev.loopscope.trace.PromiseState;
import org.jspecify.annotations.Nullable;

/**
 * A promise from its creation to the end of the run.
 *
 * @param adoptedPromiseId the promise that it was resolved with, or 0
 * @param state its final state
 * @param value the preview text of its result
 * @param settlement its fulfillment or rejection, at the span of the {@code throw}, {@code return}
 *     or call that caused it; null if it never settled
 * @param rejectionSourceId the promise whose rejection it passed on, or 0 if the rejection is new
 * @param isHandled whether it has a reaction, including one with no card
 */
public record PromiseHistory(
    int id,
    PromiseKind kind,
    String label,
    TracePoint creation,
    int adoptedPromiseId,
    PromiseState state,
    String value,
    @Nullable TracePoint settlement,
    int rejectionSourceId,
    boolean isHandled) {}
