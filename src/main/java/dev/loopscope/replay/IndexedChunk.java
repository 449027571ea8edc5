package dev.loopscope.replay;

import dev.loopscope.trace.StepChunk;
import org.jspecify.annotations.Nullable;

/**
 * A chunk of steps, with the snapshot that its replay starts from.
 *
 * @param firstStepIndex the index of the chunk's first step
 * @param previousSnapshot the snapshot of the preceding step, or null for the first chunk
 */
record IndexedChunk(int firstStepIndex, StepChunk chunk, @Nullable StepSnapshot previousSnapshot) {}
