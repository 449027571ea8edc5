package dev.loopscope.ui.model;

import java.util.List;

/** Selects neighboring values in a fixed list, such as the playback speeds or zoom factors. */
final class DiscreteScale {
  private DiscreteScale() {}

  static double getValueAtOffset(List<Double> scale, double currentValue, int offset) {
    return scale.get(Math.clamp(scale.indexOf(currentValue) + (long) offset, 0, scale.size() - 1));
  }
}
