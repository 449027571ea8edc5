package dev.loopscope.replay.waterfall;

import dev.loopscope.trace.SourceSpan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One wait of a row for a promise.
 *
 * @param promiseLabel the label of the promise, or empty if the awaited value is not a promise
 * @param span the {@code await} or the call that registered the callback
 * @param wakeUp the point at which the promise queued the row, or null if it never did
 * @param awaitedRows the indices of the rows that the promise depends on; several for a combinator
 * @param wakerRow the index of the row that settled the promise, or {@link WaterfallRow#NONE} if it
 *     was already settled or never settled
 */
public record PromiseWait(
    String promiseLabel,
    SourceSpan span,
    RunPoint start,
    @Nullable RunPoint wakeUp,
    List<Integer> awaitedRows,
    int wakerRow) {}
