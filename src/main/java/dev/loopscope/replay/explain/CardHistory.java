package dev.loopscope.replay.explain;

import dev.loopscope.replay.CardTransition;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The location history of one card.
 *
 * @param transitions the card's own transitions, preceded by the first transition of its parent
 *     card
 */
record CardHistory(Card card, List<CardTransition> transitions) {
  private static final Set<CardLocation> HOST_LOCATIONS =
      EnumSet.of(CardLocation.APIS, CardLocation.POOL, CardLocation.POOL_QUEUE);

  static boolean isQueue(@Nullable CardLocation location) {
    return location != null
        && location != CardLocation.STACK
        && location != CardLocation.WAITING
        && !HOST_LOCATIONS.contains(location);
  }

  int getCardId() {
    return card.id();
  }

  CardTransition getRegistration() {
    return transitions.getFirst();
  }

  /**
   * Returns the transition into the queue that the card was dequeued from to run, or that it never
   * left.
   */
  Optional<CardTransition> findEnqueueTransition() {
    return transitions.reversed().stream()
        .filter(
            transition ->
                transition.location() != null && transition.location() != CardLocation.STACK)
        .findFirst()
        .filter(transition -> isQueue(transition.location()));
  }

  /** Returns the card's final queue, if it has entered that queue by {@code stepIndex}. */
  Optional<CardLocation> findQueueAt(int stepIndex) {
    return findEnqueueTransition()
        .filter(transition -> transition.stepIndex() <= stepIndex)
        .map(CardTransition::location);
  }

  Optional<CardTransition> findFirstTransitionTo(CardLocation location) {
    return transitions.stream().filter(transition -> transition.location() == location).findFirst();
  }

  /**
   * Returns whether the card waits for the host, as a timer or file operation does, before it is
   * queued.
   */
  boolean waitsForHost() {
    return transitions.stream().map(CardTransition::location).anyMatch(HOST_LOCATIONS::contains);
  }

  boolean isTimer() {
    return card.kind() == Card.Kind.TIMER;
  }
}
