package dev.loopscope.engine;

import java.lang.ref.SoftReference;
import java.util.LinkedHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps values that are derived from source text across runs. It evicts the least recently used
 * values above a total text length, and any value when the heap is short.
 */
public final class SourceCache<V> {
  private record Entry<V>(String text, SoftReference<V> value) {}

  private final long maxTotalChars;
  private final LinkedHashMap<Object, Entry<V>> entries = new LinkedHashMap<>(16, 0.75f, true);
  private long totalChars;

  public SourceCache(long maxTotalChars) {
    this.maxTotalChars = maxTotalChars;
  }

  /** Returns the value of {@code key}, or null unless it was derived from {@code text}. */
  private synchronized @Nullable V findValue(Object key, String text) {
    Entry<V> entry = entries.get(key);
    return entry != null && entry.text.equals(text) ? entry.value.get() : null;
  }

  /** Returns the value of {@code key}, calling {@code factory} if {@code text} is new. */
  public V getOrCompute(Object key, String text, Supplier<V> factory) {
    V value = findValue(key, text);
    if (value == null) {
      value = factory.get();
      putValue(key, text, value);
    }
    return value;
  }

  private synchronized void putValue(Object key, String text, V value) {
    Entry<V> previous = entries.put(key, new Entry<>(text, new SoftReference<>(value)));
    totalChars += text.length() - (previous == null ? 0 : previous.text.length());
    while (totalChars > maxTotalChars) {
      totalChars -= entries.pollFirstEntry().getValue().text.length();
    }
  }
}
