package dev.loopscope.replay;

import java.util.List;
import java.util.function.ToIntFunction;

/** Searches lists that are sorted by an integer key, usually a step index. */
public final class BinarySearch {
  private BinarySearch() {}

  /** Returns the prefix of {@code items} whose keys are at most {@code maxKey}. */
  public static <T> List<T> findPrefix(List<T> items, ToIntFunction<T> keyExtractor, int maxKey) {
    int low = 0;
    int high = items.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (keyExtractor.applyAsInt(items.get(middle)) <= maxKey) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return items.subList(0, low);
  }
}
