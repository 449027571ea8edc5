package dev.loopscope.trace;

import dev.loopscope.text.LocalizableText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One recorded step: a group of state changes with the caption that explains them.
 *
 * @param timeNanos the virtual time since the snippet started
 * @param threadId 0 for the main thread; workers are numbered in start order
 * @param caption the description of the changes and their cause
 * @param cardId the id of the card that is the subject of the step, or 0
 * @param span the span of the expression or statement that the step describes
 * @param topFrameSpan the span that the top frame is executing after the step, or {@link
 *     SourceSpan#NONE} if the step does not move it
 * @param annotation what else analyses need to know about the step, or null
 */
public record TraceStep(
    long timeNanos,
    int threadId,
    LocalizableText caption,
    int cardId,
    SourceSpan span,
    SourceSpan topFrameSpan,
    @Nullable StepAnnotation annotation,
    List<StepChange> changes) {}
