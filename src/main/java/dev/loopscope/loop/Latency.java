package dev.loopscope.loop;

import dev.loopscope.trace.UnitConversions;
import org.jspecify.annotations.Nullable;

/**
 * The duration of an operation outside JavaScript, and the range that it has on a real host.
 *
 * @param nanos the duration in the simulation, unless a race is flipped
 * @param minNanos the shortest real duration
 * @param maxNanos the exclusive upper bound of the real duration
 * @param channel a key shared by operations that always complete in their start order, or null for
 *     a network request, which can overtake any other
 */
public record Latency(long nanos, long minNanos, long maxNanos, @Nullable Object channel) {
  /** Returns a latency that the snippet states, and that therefore never varies. */
  public static Latency ofFixed(long millis) {
    return ofRange(millis, millis, millis, null);
  }

  public static Latency ofRange(
      long millis, long minMillis, long maxMillis, @Nullable Object channel) {
    return new Latency(
        millis * UnitConversions.NANOS_PER_MILLISECOND,
        minMillis * UnitConversions.NANOS_PER_MILLISECOND,
        maxMillis * UnitConversions.NANOS_PER_MILLISECOND,
        channel);
  }

  boolean isFixed() {
    return minNanos == maxNanos;
  }
}
