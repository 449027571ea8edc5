package dev.loopscope.replay;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;

/**
 * An index of the events of cards or promises, keyed by ID. Each event is a few ints, and all
 * events share one array, because a long run has too many to allocate an object for each.
 */
final class PackedEventIndex {
  private final PagedIntArray eventData = new PagedIntArray();

  /**
   * The offsets of the first and last event, by subject ID. Each event begins with the offset of
   * the subject's next event.
   */
  private final PagedIntArray firstEventOffsets = new PagedIntArray();

  private final PagedIntArray lastEventOffsets = new PagedIntArray();
  private int endOffset = 1;

  /** An immutable view of the events added so far. Any thread may read it. */
  record View(PagedIntArray.View eventData, PagedIntArray.View firstEventOffsets, int endOffset) {
    /**
     * Returns the events of {@code subjectId} in order. {@code decoder} creates each one from a
     * function that reads its fields by index.
     */
    <E> List<E> getEvents(int subjectId, Function<IntUnaryOperator, E> decoder) {
      var decodedEvents = new ArrayList<E>();
      for (int offset = firstEventOffsets.get(subjectId);
          offset > 0 && offset < endOffset;
          offset = eventData.get(offset)) {
        int fieldsOffset = offset + 1;
        decodedEvents.add(decoder.apply(fieldIndex -> eventData.get(fieldsOffset + fieldIndex)));
      }
      return decodedEvents;
    }
  }

  void add(int subjectId, int... fields) {
    if (lastEventOffsets.get(subjectId) == 0) {
      firstEventOffsets.set(subjectId, endOffset);
    } else {
      eventData.set(lastEventOffsets.get(subjectId), endOffset);
    }
    lastEventOffsets.set(subjectId, endOffset++);
    for (int field : fields) {
      eventData.set(endOffset++, field);
    }
  }

  View createView() {
    return new View(eventData.createView(), firstEventOffsets.createView(), endOffset);
  }
}
