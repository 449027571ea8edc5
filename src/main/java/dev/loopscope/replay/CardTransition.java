package dev.loopscope.replay;

import dev.loopscope.trace.CardLocation;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A card's move to a location.
 *
 * @param location the new location, or null if the card was removed without running
 */
public record CardTransition(
    @Nullable CardLocation location, int stepIndex, int threadId, long nanos) {
  private static final List<CardLocation> LOCATIONS = List.of(CardLocation.values());

  /** Returns the representation that {@link PackedEventIndex} stores. */
  int[] toPackedFields() {
    return new int[] {
      location == null ? -1 : location.ordinal(),
      stepIndex,
      threadId,
      (int) (nanos >> Integer.SIZE),
      (int) nanos
    };
  }

  static CardTransition fromPackedFields(IntUnaryOperator fieldReader) {
    int locationOrdinal = fieldReader.applyAsInt(0);
    long nanos =
        ((long) fieldReader.applyAsInt(3) << Integer.SIZE)
            | Integer.toUnsignedLong(fieldReader.applyAsInt(4));
    return new CardTransition(
        locationOrdinal < 0 ? null : LOCATIONS.get(locationOrdinal),
        fieldReader.applyAsInt(1),
        fieldReader.applyAsInt(2),
        nanos);
  }
}
