package dev.loopscope.replay.causality;

import dev.loopscope.trace.Card;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A timer, request, pool job, listener or other card that is not a promise job.
 *
 * @param usesPool whether it ran in the thread pool or waited for it
 * @param poolStart when it first got a thread of the pool
 * @param completion when it, or an invocation of it, first entered a queue or the stack
 * @param removal when it was cancelled or, if it is persistent, ended
 * @param executions its jobs, of which an interval or a listener has several
 */
public record HostOperation(
    Card card,
    TracePoint start,
    boolean usesPool,
    @Nullable TracePoint poolStart,
    @Nullable TracePoint completion,
    @Nullable TracePoint removal,
    List<ExecutionRange> executions) {}
