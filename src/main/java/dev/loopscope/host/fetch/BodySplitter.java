package dev.loopscope.host.fetch;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Splits a simulated body into the chunks of its stream. MODEL: a real network splits anywhere, and
 * usually delivers a small body whole. Here a body with several lines is split between lines, so
 * that each event or record stays whole, and any other between characters.
 */
final class BodySplitter {
  static final int MAX_CHUNK_COUNT = 8;

  /**
   * The size of a chunk of a body that has one line, unless that would exceed the maximum count.
   */
  static final int MIN_CHUNK_BYTES = 32;

  private BodySplitter() {}

  /** Returns the chunks of {@code bytes}: at least one, which is empty if {@code bytes} is. */
  static List<byte[]> splitBody(byte[] bytes) {
    IntPredicate startsLine =
        index -> bytes[index - 1] == '\n' && bytes[index] != '\n' && bytes[index] != '\r';
    long lineCount = 1 + IntStream.range(1, bytes.length).filter(startsLine).count();
    IntPredicate isBoundary = lineCount > 1 ? startsLine : index -> (bytes[index] & 0xC0) != 0x80;
    int minLength = Math.ceilDiv(bytes.length, MAX_CHUNK_COUNT);
    if (lineCount == 1) {
      minLength = Math.max(minLength, MIN_CHUNK_BYTES);
    } else if (lineCount <= MAX_CHUNK_COUNT) {
      minLength = 1;
    }
    var chunks = new ArrayList<byte[]>();
    int start = 0;
    for (int index = 1; index < bytes.length; index++) {
      if (index - start >= minLength && isBoundary.test(index)) {
        chunks.add(Arrays.copyOfRange(bytes, start, index));
        start = index;
      }
    }
    chunks.add(Arrays.copyOfRange(bytes, start, bytes.length));
    return chunks;
  }
}
