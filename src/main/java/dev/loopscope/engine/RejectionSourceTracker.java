package dev.loopscope.engine;

import dev.loopscope.trace.Card;
import dev.loopscope.trace.SourceSpan;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Determines whether a rejection is new or passes on the reason of another promise. */
final class RejectionSourceTracker {
  private static final int MAX_SPANS_PER_REASON = 16;

  /** The id of the last traced promise that each reason rejected. */
  private final Map<Object, Integer> promiseIdsByReason = new WeakHashMap<>();

  /** The creation spans of the first promises that each reason rejected, by promise id. */
  private final Map<Object, Map<Integer, SourceSpan>> creationSpansByReason = new WeakHashMap<>();

  private @Nullable Card reactionCard;
  private @Nullable Object reactionArgument;

  /** Sets the {@code card} of the reaction that starts, and the {@code argument} of its handler. */
  void onReactionStarted(Card card, @Nullable Object argument) {
    reactionCard = card;
    reactionArgument = argument;
  }

  /** Returns the creation spans of the promises that {@code reason} rejected, by promise id. */
  Map<Integer, SourceSpan> getCreationSpans(Object reason) {
    return creationSpansByReason.getOrDefault(reason, Map.of());
  }

  /** Returns the id of the promise from which {@code rejectedPromise} has its reason, or 0. */
  int registerRejection(PromiseTracker.TrackedPromise rejectedPromise) {
    Object reason = rejectedPromise.promise.getPromiseResult();
    Integer previousId = promiseIdsByReason.put(reason, rejectedPromise.promiseId);
    Map<Integer, SourceSpan> creationSpans =
        creationSpansByReason.computeIfAbsent(reason, unused -> new LinkedHashMap<>());
    if (creationSpans.size() < MAX_SPANS_PER_REASON) {
      creationSpans.put(rejectedPromise.promiseId, rejectedPromise.creationSpan);
    }
    Card card = reactionCard;
    if (previousId == null || card == null || card.id() != rejectedPromise.settlingCardId) {
      return 0;
    }
    if (card.promiseId() != 0 && reason.equals(reactionArgument)) {
      return card.promiseId();
    }
    // finally and packages pass a reason on through promises that have no id.
    return card.kind() == Card.Kind.HIDDEN || card.kind() == Card.Kind.MODULE ? previousId : 0;
  }
}
