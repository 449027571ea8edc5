package dev.loopscope.replay;

import dev.loopscope.trace.Card;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.VariableScope;
import java.util.List;

/**
 * A call stack frame.
 *
 * @param span the source span that the frame is currently executing
 * @param scopes the frame's scopes, innermost first, excluding the global scope
 */
public record FrameSnapshot(Card card, SourceSpan span, List<VariableScope> scopes) {}
