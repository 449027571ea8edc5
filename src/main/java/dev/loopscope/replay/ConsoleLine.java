package dev.loopscope.replay;

import dev.loopscope.trace.SourceSpan;

/**
 * A console entry.
 *
 * @param cardId the ID of the task or microtask that printed it, or 0
 */
public record ConsoleLine(
    String level, String text, int stepIndex, int threadId, int cardId, SourceSpan span) {}
