package dev.loopscope.replay;

import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.VariableScope;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the variables of a running or suspended function in a replay that recorded them. */
public final class VariableFinder {
  /** The {@code card} of a function that waits at an {@code await}, on {@code threadId}. */
  public record SuspendedCall(Card card, int threadId) {}

  private VariableFinder() {}

  /** Returns the {@code await} of {@code card}, or else another one of the same async call. */
  public static Optional<SuspendedCall> findSuspendedCall(StepSnapshot snapshot, Card card) {
    return snapshot.threads().stream()
        .flatMap(
            thread ->
                Stream.of(CardLocation.MICROTASK, CardLocation.WAITING)
                    .flatMap(location -> thread.getCards(location).stream())
                    .map(QueuedCard::card)
                    .filter(other -> other.kind() == Card.Kind.AWAIT && isSameCall(card, other))
                    .map(other -> new SuspendedCall(other, thread.id())))
        .findFirst();
  }

  /** Returns whether the frames or awaits {@code card} and {@code otherCard} are of one call. */
  public static boolean isSameCall(Card card, Card otherCard) {
    return card.id() == otherCard.id()
        || (card.kind() == Card.Kind.AWAIT
            && card.targetPromiseId() != 0
            && card.targetPromiseId() == otherCard.targetPromiseId());
  }

  /** Returns the last step of {@code threadId} up to {@code stepIndex}. */
  public static int findLastStepIndex(Replay replay, int threadId, int stepIndex) {
    int index = stepIndex;
    while (index > 0 && replay.getStep(index).threadId() != threadId) {
      index--;
    }
    return index;
  }

  /**
   * Returns the non-empty scopes of {@code cardId} at {@code stepIndex}, innermost first. The card
   * is a frame of the step's thread, the request's suspended card, or 0 for only the global scopes.
   */
  public static List<VariableScope> getScopes(Replay replay, int stepIndex, int cardId) {
    ThreadSnapshot thread = replay.getSnapshot(stepIndex).getActiveThread();
    List<VariableScope> functionScopes =
        cardId != 0 && cardId == replay.getRequest().variableSelection().suspendedCardId()
            ? findLastScopes(replay, stepIndex, cardId)
            : thread.frames().stream()
                .filter(frame -> frame.card().id() == cardId)
                .findFirst()
                .map(FrameSnapshot::scopes)
                .orElse(List.of());
    return Stream.concat(functionScopes.stream(), thread.globalScopes().stream())
        .filter(scope -> !scope.variables().isEmpty())
        .toList();
  }

  private static List<VariableScope> findLastScopes(Replay replay, int stepIndex, int cardId) {
    return IntStream.iterate(stepIndex, replay.getRequest()::hasVariablesAt, index -> index - 1)
        .mapToObj(replay::getStep)
        .flatMap(step -> step.changes().reversed().stream())
        .flatMap(
            change ->
                change instanceof StepChange.ScopesChanged(var frameId, var scopes)
                        && frameId == cardId
                    ? Stream.of(scopes)
                    : Stream.empty())
        .findFirst()
        .orElse(List.of());
  }
}
