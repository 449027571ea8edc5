package dev.loopscope.engine;

import dev.loopscope.loop.Agent;
import dev.loopscope.text.CoreText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.ReactionType;
import dev.loopscope.trace.SourceSpan;
import org.jspecify.annotations.Nullable;

/**
 * The card contents of a promise job.
 *
 * @param functionName the name of the function that the job calls or resumes, or empty
 * @param type the type as far as one handler shows it: {@code THEN} stands for any callback
 */
record ReactionDescriptor(
    Card.Kind kind,
    LocalizableText label,
    LocalizableText origin,
    SourceSpan sourceSpan,
    String functionName,
    ReactionType type) {
  /** The descriptor of a job that has no card. */
  static final ReactionDescriptor UNTRACED = ofHidden(LocalizableText.EMPTY);

  static ReactionDescriptor ofHidden(LocalizableText label) {
    return ofHidden(label, ReactionType.INTERNAL);
  }

  static ReactionDescriptor ofHidden(LocalizableText label, ReactionType type) {
    return new ReactionDescriptor(
        Card.Kind.HIDDEN, label, CoreText.ORIGIN_HIDDEN.toText(), SourceSpan.NONE, "", type);
  }

  /** Returns a card with a new id, registered at the current span of {@code agent}. */
  Card createCard(
      Agent agent, @Nullable ReactionType cardType, int promiseId, int targetPromiseId) {
    return new Card(
        agent.getTraceBuffer().allocateCardId(),
        kind,
        label,
        origin,
        sourceSpan,
        agent.getCurrentSpan(),
        0,
        "",
        cardType,
        promiseId,
        targetPromiseId);
  }

  boolean isUntraced() {
    return label.equals(LocalizableText.EMPTY);
  }
}
