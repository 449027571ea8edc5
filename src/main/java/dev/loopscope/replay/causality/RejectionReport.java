package dev.loopscope.replay.causality;

/** The host's report that {@code promiseId} was rejected with no handler. */
public record RejectionReport(int promiseId, TracePoint point) {}
