package dev.loopscope.replay;

import dev.loopscope.text.CallText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.ReactionType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the suspended functions that wait for the result of a thread's running job. */
public final class AsyncCallerFinder {
  /** The maximum number of promises to follow, because a chain of {@code then} has any length. */
  private static final int MAX_CHAIN_LENGTH = 100;

  private static final int MAX_INSPECTED_WAITERS = 8;

  /**
   * A function that is suspended at an {@code await}, and so is not on the stack.
   *
   * @param card its waiting card, whose call site is the {@code await}
   */
  public record AsyncCaller(Card card) {
    /** Returns the call with its arguments, such as {@code load(7)}. */
    public LocalizableText getLabel(Replay replay) {
      return card.targetPromiseId() == 0
          ? CallText.TOP_LEVEL.toText()
          : LocalizableText.ofLiteral(replay.getPromiseLabel(card.targetPromiseId()));
    }
  }

  private AsyncCallerFinder() {}

  /** Returns the async callers of the job on the stack of {@code thread}, nearest first. */
  public static List<AsyncCaller> findAsyncCallers(ThreadSnapshot thread) {
    if (thread.frames().isEmpty() || thread.getCards(CardLocation.WAITING).isEmpty()) {
      return List.of();
    }
    Card jobCard = thread.frames().get(thread.frames().size() - 1).card();
    int promiseId = jobCard.kind() == Card.Kind.HIDDEN ? 0 : jobCard.targetPromiseId();
    var callers = new ArrayList<AsyncCaller>();
    var visitedIds = new HashSet<Integer>();
    while (promiseId != 0 && visitedIds.size() < MAX_CHAIN_LENGTH && visitedIds.add(promiseId)) {
      Card waiter = findWaiter(thread, promiseId);
      if (waiter != null && waiter.reactionType() == ReactionType.AWAIT) {
        callers.add(new AsyncCaller(waiter));
      }
      promiseId = waiter == null ? 0 : waiter.targetPromiseId();
    }
    return callers;
  }

  /**
   * Returns the first {@code await} on {@code promiseId}, or else the first reaction whose result
   * is waited on in turn.
   */
  private static @Nullable Card findWaiter(ThreadSnapshot thread, int promiseId) {
    List<Card> waiters =
        thread.getWaiters(promiseId).stream()
            .limit(MAX_INSPECTED_WAITERS)
            .map(QueuedCard::card)
            .toList();
    return waiters.stream()
        .filter(card -> card.reactionType() == ReactionType.AWAIT)
        .findFirst()
        .or(
            () ->
                waiters.stream()
                    .filter(card -> !thread.getWaiters(card.targetPromiseId()).isEmpty())
                    .findFirst())
        .orElse(null);
  }
}
