package dev.loopscope.host.streams;

import dev.loopscope.engine.JsValue;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;

/** https://streams.spec.whatwg.org/#queue-with-sizes */
final class ChunkQueue {
  private record Entry(JsValue chunk, double size) {}

  final QueuingStrategy strategy;
  private final Deque<Entry> entries = new ArrayDeque<>();
  private double totalSize;

  ChunkQueue(QueuingStrategy strategy) {
    this.strategy = strategy;
  }

  boolean isEmpty() {
    return entries.isEmpty();
  }

  double getDesiredSize() {
    return strategy.highWaterMark() - totalSize;
  }

  /**
   * Adds {@code chunk}, or throws if {@code size} is invalid, with {@code errorPrefix} in Chromium.
   */
  void addChunk(JsValue chunk, double size, Supplier<String> errorPrefix) {
    if (!Double.isFinite(size) || size < 0) {
      throw StreamContext.of(chunk.getRealm())
          .createRangeError(
              "size",
              size,
              errorPrefix.get()
                  + "The return value of a queuing strategy's size function must be a finite, non-NaN, non-negative number");
    }
    entries.add(new Entry(chunk, size));
    totalSize += size;
  }

  JsValue peekChunk() {
    return entries.element().chunk;
  }

  JsValue removeChunk() {
    Entry entry = entries.remove();
    totalSize = Math.max(0, totalSize - entry.size);
    return entry.chunk;
  }

  void clear() {
    entries.clear();
    totalSize = 0;
  }
}
