package dev.loopscope.view.timeline;

import dev.loopscope.replay.BinarySearch;
import java.util.List;

/**
 * Maps step indices to x coordinates on the timeline. All steps have the same width, so that each
 * is selectable, but a few that follow a long interval are preceded by a gap.
 */
final class TimelineAxis {
  private static final double MAX_TOTAL_GAP_FRACTION = 0.4;

  private final int stepCount;
  private final double left;
  private final List<Integer> gapStepIndices;
  private final double gapWidth;
  private final double stepWidth;

  /**
   * Creates an axis with a gap of up to {@code prefGapWidth} before each of {@code gapStepIndices},
   * which must be sorted.
   */
  TimelineAxis(
      int stepCount, double left, double width, List<Integer> gapStepIndices, double prefGapWidth) {
    this.stepCount = stepCount;
    this.left = left;
    this.gapStepIndices = gapStepIndices;
    gapWidth =
        Math.min(prefGapWidth, width * MAX_TOTAL_GAP_FRACTION / Math.max(1, gapStepIndices.size()));
    stepWidth = (width - gapWidth * gapStepIndices.size()) / Math.max(1, stepCount);
  }

  double getStartX(int stepIndex) {
    return left
        + stepIndex * stepWidth
        + gapWidth * BinarySearch.findPrefix(gapStepIndices, Integer::intValue, stepIndex).size();
  }

  double getEndX(int stepIndex) {
    return getStartX(stepIndex) + stepWidth;
  }

  double getCenterX(int stepIndex) {
    return getStartX(stepIndex) + stepWidth / 2;
  }

  /** Returns the index of the step at {@code x}, or of the nearest step. */
  int findStepIndex(double x) {
    int low = 0;
    int high = stepCount - 1;
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (getStartX(middle) <= x) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }
}
