package dev.loopscope.replay.causality;

import dev.loopscope.trace.SourceSpan;
import java.util.List;

/**
 * One call of an async function of the snippet.
 *
 * @param id the id of its result promise
 * @param label the function with previews of its arguments, such as {@code fetchUser(2)}
 * @param callingBuiltIn the built-in or package that called it, such as {@code forEach}, or empty
 * @param isJobCallback whether it is the callback of the job {@code start.jobCardId}
 * @param start its call site, and the job and async call that started it
 * @param executions the first run, then one for each resumption
 */
public record AsyncCall(
    int id,
    String label,
    SourceSpan functionSpan,
    String callingBuiltIn,
    boolean isJobCallback,
    TracePoint start,
    List<ExecutionRange> executions) {}
