package dev.loopscope.engine;

import static java.util.stream.Collectors.groupingBy;

import dev.loopscope.engine.syntax.PromiseSyntax;
import dev.loopscope.engine.syntax.SyntaxTree;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.ReactionType;
import dev.loopscope.trace.SourceSpan;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;

/** Decides which of the reactions that still wait when the event loop is empty are stuck. */
public final class StuckWaitFinder {
  /** The reactions that hold code of the snippet for a fulfillment. */
  private static final Set<ReactionType> CONTINUATION_TYPES =
      Set.of(ReactionType.AWAIT, ReactionType.THEN, ReactionType.THEN_CATCH, ReactionType.FINALLY);

  private final Realm realm;
  private final Map<Card, SourceSpan> promiseSitesByCard;
  private final Map<Integer, List<Card>> cardsByPromiseId;
  private final Map<Integer, List<Card>> cardsByTargetId;

  public StuckWaitFinder(Realm realm) {
    this.realm = realm;
    promiseSitesByCard = realm.promiseTracker.jobInterceptor.getPromiseSitesOfWaitingCards();
    cardsByPromiseId = promiseSitesByCard.keySet().stream().collect(groupingBy(Card::promiseId));
    cardsByTargetId =
        promiseSitesByCard.keySet().stream().collect(groupingBy(Card::targetPromiseId));
  }

  public boolean hasWaitingCards() {
    return !promiseSitesByCard.isEmpty();
  }

  /**
   * Returns the stuck continuations, oldest first. One is not stuck if nothing needs its result, as
   * for the loser of a race, or if it is idle: it waits for a stored resolver, either in a service
   * loop or while {@code canReceiveInput}.
   */
  public List<Card> findStuckCards(boolean canReceiveInput) {
    Set<Card> settleableCards = findSettleableCards();
    var excusedCards = new HashSet<Card>();
    var queue = new ArrayDeque<Card>();
    var isServiceLoopBySite = new HashMap<SourceSpan, Boolean>();
    for (Card card : promiseSitesByCard.keySet()) {
      boolean isIdle =
          settleableCards.contains(card)
              && (canReceiveInput
                  || (CONTINUATION_TYPES.contains(card.reactionType())
                      && card.targetPromiseId() != 0
                      && isServiceLoopBySite.computeIfAbsent(
                          card.callSite(),
                          site -> testSyntax(site, PromiseSyntax::isInServiceLoop))));
      if (isIdle || realm.promiseTracker.isSettled(card.targetPromiseId())) {
        queue.add(card);
      }
    }
    // Whatever only excused reactions wait for is excused too.
    var neededCounts = new HashMap<Integer, Long>();
    while (!queue.isEmpty()) {
      Card card = queue.remove();
      if (excusedCards.add(card) && !isSideHandler(card)) {
        long neededCount = neededCounts.computeIfAbsent(card.promiseId(), this::countConsumers) - 1;
        neededCounts.put(card.promiseId(), neededCount);
        if (neededCount == 0) {
          queue.addAll(cardsByTargetId.getOrDefault(card.promiseId(), List.of()));
        }
      }
    }
    return promiseSitesByCard.keySet().stream()
        .filter(
            card -> CONTINUATION_TYPES.contains(card.reactionType()) && card.callSite().exists())
        .filter(card -> !excusedCards.contains(card))
        .toList();
  }

  private long countConsumers(int promiseId) {
    return cardsByPromiseId.getOrDefault(promiseId, List.of()).stream()
        .filter(card -> !isSideHandler(card))
        .count();
  }

  /** Returns whether {@code card} is a {@code catch} whose result nothing waits for. */
  private boolean isSideHandler(Card card) {
    return card.reactionType() == ReactionType.CATCH
        && !cardsByPromiseId.containsKey(card.targetPromiseId());
  }

  /** Returns the cards that depend on a promise whose resolver some other code may hold. */
  private Set<Card> findSettleableCards() {
    var isConfinedBySite = new HashMap<SourceSpan, Boolean>();
    var queue = new ArrayDeque<Card>();
    promiseSitesByCard.forEach(
        (card, promiseSite) -> {
          if (!cardsByTargetId.containsKey(card.promiseId())
              && !isConfinedBySite.computeIfAbsent(
                  promiseSite, site -> testSyntax(site, PromiseSyntax::hasConfinedResolvers))) {
            queue.add(card);
          }
        });
    var cards = new HashSet<Card>();
    var visitedPromiseIds = new HashSet<Integer>();
    while (!queue.isEmpty()) {
      Card card = queue.remove();
      cards.add(card);
      if (visitedPromiseIds.add(card.targetPromiseId())) {
        queue.addAll(cardsByPromiseId.getOrDefault(card.targetPromiseId(), List.of()));
      }
    }
    return cards;
  }

  private boolean testSyntax(SourceSpan span, BiPredicate<SyntaxTree, Integer> predicate) {
    return realm.getProgramParser().loadedSources.testSyntax(span, predicate);
  }
}
