package dev.loopscope.replay;

import dev.loopscope.trace.StepChange;

/** A change, with the step and the thread that produced it. */
public record IndexedChange<T extends StepChange>(T change, int stepIndex, int threadId) {}
