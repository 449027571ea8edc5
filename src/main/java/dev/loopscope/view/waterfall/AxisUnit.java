package dev.loopscope.view.waterfall;

import dev.loopscope.replay.waterfall.RunPoint;
import dev.loopscope.text.TextKey;
import dev.loopscope.text.WaterfallText;

/** The quantity on the horizontal axis. */
public enum AxisUnit {
  /** Virtual time, in nanoseconds. */
  TIME,
  /** The step index, which separates events that have the same virtual time. */
  STEPS;

  public TextKey getNameKey() {
    return this == TIME ? WaterfallText.AXIS_TIME : WaterfallText.AXIS_STEPS;
  }

  double getValue(RunPoint point) {
    return this == TIME ? (double) point.nanos() : point.stepIndex();
  }
}
