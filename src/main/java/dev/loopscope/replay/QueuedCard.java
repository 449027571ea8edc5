package dev.loopscope.replay;

import dev.loopscope.text.CallText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.CardSlot;
import dev.loopscope.trace.StepChange;
import org.jspecify.annotations.Nullable;

/**
 * A card and the slot that it occupies.
 *
 * @param countdown the card's countdown, or null unless its wait ends at a known time
 */
public record QueuedCard(
    Card card, CardSlot slot, StepChange.@Nullable CountdownStarted countdown) {
  /** The name to display. The pool runs the card's operation, and not its callback. */
  public LocalizableText label() {
    return isInPool() ? card.origin() : card.label();
  }

  /** The secondary text to display: the registering API or, in the pool, the callback. */
  public LocalizableText origin() {
    return isInPool() ? CallText.POOL_CALLBACK.withArguments(card.label()) : card.origin();
  }

  private boolean isInPool() {
    return slot.location() == CardLocation.POOL || slot.location() == CardLocation.POOL_QUEUE;
  }
}
