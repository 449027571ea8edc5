package dev.loopscope.trace;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;

/** Converts and formats counts and virtual times, which are stored in nanoseconds. */
public final class UnitConversions {
  public static final long NANOS_PER_MICROSECOND = 1_000;
  public static final long NANOS_PER_MILLISECOND = 1_000_000;

  private UnitConversions() {}

  public static long toNanos(double millis) {
    return Math.round(millis * NANOS_PER_MILLISECOND);
  }

  public static double toMillis(long nanos) {
    return nanos / (double) NANOS_PER_MILLISECOND;
  }

  /** Formats {@code nanos} as, for example, {@code 0.3 ms}, {@code 1000 ms} or {@code 12.5 s}. */
  public static String formatDuration(long nanos) {
    boolean usesSeconds = nanos >= 10_000 * NANOS_PER_MILLISECOND;
    int decimalCount = usesSeconds || nanos < 100 * NANOS_PER_MILLISECOND ? 1 : 0;
    var value =
        BigDecimal.valueOf(nanos, usesSeconds ? 9 : 6).setScale(decimalCount, RoundingMode.HALF_UP);
    return value.stripTrailingZeros().toPlainString() + (usesSeconds ? " s" : " ms");
  }

  /** Formats {@code count} with grouping separators, as in {@code 100,000}. */
  public static String formatCount(long count) {
    return count < 1000 ? Long.toString(count) : String.format(Locale.ENGLISH, "%,d", count);
  }
}
