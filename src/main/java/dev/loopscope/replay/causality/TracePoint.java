package dev.loopscope.replay.causality;

import dev.loopscope.trace.SourceSpan;

/**
 * When, where and by whom something happened.
 *
 * @param jobCardId the job that was running, or 0
 * @param asyncCallId the innermost async call on the stack, or 0
 */
public record TracePoint(
    int stepIndex, int threadId, long nanos, SourceSpan span, int jobCardId, int asyncCallId) {}
