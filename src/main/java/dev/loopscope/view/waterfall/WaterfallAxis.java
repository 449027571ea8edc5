package dev.loopscope.view.waterfall;

import dev.loopscope.replay.waterfall.RunPoint;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.WaterfallText;
import dev.loopscope.trace.UnitConversions;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Maps the visible part of a run to x coordinates, and zooms and pans it. */
final class WaterfallAxis {
  private static final double MIN_VISIBLE_NANOS = 10_000;
  private static final double MIN_VISIBLE_STEPS = 4;

  private final AxisUnit unit;
  private final double extent;
  private double visibleStart;
  private double visibleLength;
  private double left;
  private double width = 1;

  /** A labelled value on the axis. */
  record Tick(double x, LocalizableText label) {}

  WaterfallAxis(AxisUnit unit, RunPoint end) {
    this.unit = unit;
    extent = Math.max(unit.getValue(end), getMinVisibleLength());
    visibleLength = extent;
  }

  AxisUnit getUnit() {
    return unit;
  }

  void setBounds(double left, double width) {
    this.left = left;
    this.width = Math.max(1, width);
  }

  double toX(RunPoint point) {
    return toX(Math.min(unit.getValue(point), extent));
  }

  private double toX(double value) {
    return left + (value - visibleStart) / visibleLength * width;
  }

  double toValue(double x) {
    return Math.clamp(visibleStart + (x - left) / width * visibleLength, 0, extent);
  }

  /** Magnifies by {@code factor}, keeping the value at {@code anchorX} in position if possible. */
  void zoom(double factor, double anchorX) {
    double anchorFraction = Math.clamp((anchorX - left) / width, 0, 1);
    double anchorValue = visibleStart + anchorFraction * visibleLength;
    visibleLength = Math.clamp(visibleLength / factor, getMinVisibleLength(), extent);
    setVisibleStart(anchorValue - anchorFraction * visibleLength);
  }

  /** Moves the content to the left by {@code pixels}. */
  void pan(double pixels) {
    setVisibleStart(visibleStart + pixels / width * visibleLength);
  }

  /** Centers {@code point} if it is outside the visible part. */
  void reveal(RunPoint point) {
    double value = unit.getValue(point);
    if (value < visibleStart || value > visibleStart + visibleLength) {
      setVisibleStart(value - visibleLength / 2);
    }
  }

  /** Returns ticks at round values up to {@code maxX}, at least {@code minSpacing} pixels apart. */
  List<Tick> computeTicks(double minSpacing, double maxX) {
    double minInterval = Math.max(1, minSpacing / width * visibleLength);
    long magnitude = (long) Math.pow(10, Math.floor(Math.log10(minInterval)));
    long interval =
        magnitude
            * IntStream.of(1, 2, 5, 10)
                .filter(factor -> factor * magnitude >= minInterval)
                .findFirst()
                .orElse(10);
    var ticks = new ArrayList<Tick>();
    // Steps are displayed 1-based, so that a round step number is one above its index.
    long offset = unit == AxisUnit.STEPS ? 1 : 0;
    for (long number = (long) Math.floor(visibleStart / interval) * interval;
        ;
        number += interval) {
      long value = Math.max(0, number - offset);
      if (value > extent * 1.02 || toX((double) value) > maxX) {
        return ticks;
      }
      if (value >= visibleStart
          && (ticks.isEmpty() || toX((double) value) - ticks.getLast().x() > minSpacing * 0.7)) {
        ticks.add(new Tick(toX((double) value), formatValue(value, interval)));
      }
    }
  }

  private LocalizableText formatValue(long value, long interval) {
    if (unit == AxisUnit.STEPS) {
      return WaterfallText.STEP.withArguments(UnitConversions.formatCount(value + 1));
    }
    boolean usesSeconds = interval >= 1000 * UnitConversions.NANOS_PER_MILLISECOND;
    String number =
        BigDecimal.valueOf(value, usesSeconds ? 9 : 6).stripTrailingZeros().toPlainString();
    return LocalizableText.ofLiteral(number + (usesSeconds ? " s" : " ms"));
  }

  private void setVisibleStart(double value) {
    visibleStart = Math.clamp(value, 0, extent - visibleLength);
  }

  private double getMinVisibleLength() {
    return unit == AxisUnit.TIME ? MIN_VISIBLE_NANOS : MIN_VISIBLE_STEPS;
  }
}
