package dev.loopscope.replay.causality;

/** The time that the job or frame of {@code cardId} spent on the stack. Both steps are included. */
public record ExecutionRange(
    int cardId, int startStepIndex, int endStepIndex, long startNanos, long endNanos) {}
