package dev.loopscope.replay;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * An append-only list. Its views are immutable, so another thread may read them while items are
 * appended.
 */
final class AppendOnlyList<T> {
  private Object[] items = new Object[16];
  private int size;

  void add(T item) {
    if (size == items.length) {
      items = Arrays.copyOf(items, size * 2);
    }
    items[size++] = item;
  }

  int size() {
    return size;
  }

  @SuppressWarnings("unchecked") // Only add() stores items.
  T get(int index) {
    return (T) items[index];
  }

  @SuppressWarnings("unchecked")
  List<T> createView() {
    return Collections.unmodifiableList((List<T>) Arrays.asList(items).subList(0, size));
  }
}
