package dev.loopscope.trace;

/**
 * The position of a card. Cards in one {@code location} are sorted by ascending {@code order},
 * which is unique within that location.
 *
 * @param due whether the card is a timer that expired during a running task, so that its position
 *     may still change
 */
public record CardSlot(CardLocation location, long order, boolean due) {
  /**
   * Returns the slot of {@code cardId} while it waits on {@code promiseId}. Cards that wait on the
   * same promise are adjacent, in registration order.
   */
  public static CardSlot ofPromiseReaction(int promiseId, int cardId) {
    return new CardSlot(CardLocation.WAITING, ((long) promiseId << Integer.SIZE) | cardId, false);
  }

  /** Returns the promise id that {@link #ofPromiseReaction} encoded in {@code order}. */
  public int decodePromiseId() {
    return (int) (order >>> Integer.SIZE);
  }
}
