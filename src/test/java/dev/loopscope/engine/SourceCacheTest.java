package dev.loopscope.engine;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SourceCacheTest {
  private final SourceCache<Integer> cache = new SourceCache<>(/* maxTotalChars= */ 8);

  @Test
  void recomputesOnlyWhenTextChanges() {
    assertThat(cache.getOrCompute("a.js", "old", () -> 1)).isEqualTo(1);
    assertThat(cache.getOrCompute("a.js", "old", () -> 2)).isEqualTo(1);
    assertThat(cache.getOrCompute("a.js", "new", () -> 3)).isEqualTo(3);
  }

  @Test
  void evictsLeastRecentlyUsedValueAboveLimit() {
    cache.getOrCompute("a.js", "aaaa", () -> 1);
    cache.getOrCompute("b.js", "bbbb", () -> 2);
    cache.getOrCompute("a.js", "aaaa", () -> 3);
    cache.getOrCompute("c.js", "c", () -> 4);
    assertThat(cache.getOrCompute("a.js", "aaaa", () -> 5)).isEqualTo(1);
    assertThat(cache.getOrCompute("b.js", "bbbb", () -> 6)).isEqualTo(6);
  }
}
