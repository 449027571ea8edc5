package dev.loopscope.host.browser.core;

import dev.loopscope.loop.Latency;

/**
 * The time at which a download ends, and the range of that time in a real browser.
 *
 * @param nanos the time in the simulation, unless a race is flipped
 */
public record ArrivalTime(long nanos, long minNanos, long maxNanos) {
  public static ArrivalTime ofFixed(long nanos) {
    return new ArrivalTime(nanos, nanos, nanos);
  }

  ArrivalTime addLatency(Latency latency) {
    return new ArrivalTime(
        nanos + latency.nanos(), minNanos + latency.minNanos(), maxNanos + latency.maxNanos());
  }

  ArrivalTime getEarlier(ArrivalTime other) {
    return new ArrivalTime(
        Math.min(nanos, other.nanos),
        Math.min(minNanos, other.minNanos),
        Math.min(maxNanos, other.maxNanos));
  }

  ArrivalTime getLater(ArrivalTime other) {
    return new ArrivalTime(
        Math.max(nanos, other.nanos),
        Math.max(minNanos, other.minNanos),
        Math.max(maxNanos, other.maxNanos));
  }

  /** Returns the latency that remains at {@code nowNanos}. */
  Latency toLatency(long nowNanos) {
    ArrivalTime end = getLater(ofFixed(nowNanos));
    return new Latency(
        end.nanos - nowNanos, end.minNanos - nowNanos, end.maxNanos - nowNanos, null);
  }
}
