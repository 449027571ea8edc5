package dev.loopscope.replay;

import java.util.List;

/**
 * An int array that grows by pages, so that growth produces no garbage. Unset elements are 0.
 * Another thread may read a view, which contains all values set before its creation and possibly
 * some set later.
 */
final class PagedIntArray {
  private static final int PAGE_SIZE = 1_024;

  private final AppendOnlyList<int[]> pages = new AppendOnlyList<>();

  /** A read-only view of the array. */
  record View(List<int[]> pages) {
    int get(int index) {
      return index >= 0 && index / PAGE_SIZE < pages.size()
          ? pages.get(index / PAGE_SIZE)[index % PAGE_SIZE]
          : 0;
    }
  }

  int get(int index) {
    return index / PAGE_SIZE < pages.size() ? pages.get(index / PAGE_SIZE)[index % PAGE_SIZE] : 0;
  }

  void set(int index, int value) {
    while (pages.size() <= index / PAGE_SIZE) {
      pages.add(new int[PAGE_SIZE]);
    }
    pages.get(index / PAGE_SIZE)[index % PAGE_SIZE] = value;
  }

  View createView() {
    return new View(pages.createView());
  }
}
