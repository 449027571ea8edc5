package dev.loopscope.replay;

import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.LoopPhase;

/**
 * One execution of a task, microtask or other job by the event loop. It lasts until the thread
 * starts its next job or becomes idle.
 *
 * @param sourceQueue the queue that the job was dequeued from
 * @param stepIndex the index of the step that dequeued it
 */
public record JobExecution(
    Card card,
    CardLocation sourceQueue,
    LoopPhase phase,
    int threadId,
    int stepIndex,
    long nanos) {}
