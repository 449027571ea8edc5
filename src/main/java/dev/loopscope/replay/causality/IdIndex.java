package dev.loopscope.replay.causality;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;

/**
 * Groups a list by a dense id, with two ints for each value where a map would take several objects.
 */
final class IdIndex<T> {
  private final List<T> sortedValues;

  /** By id: the index in {@code sortedValues} after the last value that has the id. */
  private final int[] endIndexes;

  IdIndex(List<T> values, ToIntFunction<T> idGetter) {
    endIndexes = new int[values.stream().mapToInt(idGetter).max().orElse(0) + 2];
    // A counting sort. Each element is its group's start, and advances to the end as the group
    // fills.
    values.forEach(value -> endIndexes[idGetter.applyAsInt(value) + 1]++);
    for (int id = 1; id < endIndexes.length; id++) {
      endIndexes[id] += endIndexes[id - 1];
    }
    var sorted = new ArrayList<>(values);
    values.forEach(value -> sorted.set(endIndexes[idGetter.applyAsInt(value)]++, value));
    sortedValues = Collections.unmodifiableList(sorted);
  }

  /** Returns the values that have {@code id}, in their original order. The id 0 has none. */
  List<T> getValues(int id) {
    return id <= 0 || id >= endIndexes.length
        ? List.of()
        : sortedValues.subList(endIndexes[id - 1], endIndexes[id]);
  }

  Optional<T> findValue(int id) {
    return getValues(id).stream().findFirst();
  }
}
