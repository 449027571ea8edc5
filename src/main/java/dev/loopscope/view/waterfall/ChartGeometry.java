package dev.loopscope.view.waterfall;

import dev.loopscope.replay.waterfall.WaterfallRow;

/**
 * The pixel dimensions of the chart. The axis labels are above {@code top}, the row labels are left
 * of {@code trackLeft}, and only whole rows are drawn.
 *
 * @param indent the indentation of one level
 * @param firstPosition the position of the top row in the {@link RowOutline}
 */
record ChartGeometry(
    double em,
    double width,
    double trackLeft,
    double indent,
    double rowHeight,
    int firstPosition,
    int rowCount) {
  static final double HEADER_HEIGHT_EM = 1.9;

  /** The advance of a character of JetBrains Mono. */
  static final double CHARACTER_WIDTH_EM = 0.6;

  /** The width of the column in which a row has its collapse arrow. */
  static final double ARROW_WIDTH_EM = 1.3;

  /** The fraction of the label column that indentation may take. */
  static final double MAX_INDENT_FRACTION = 0.45;

  double getTop() {
    return Math.round(HEADER_HEIGHT_EM * em);
  }

  double getBottom() {
    return getTop() + rowCount * rowHeight;
  }

  double getCenterY(int position) {
    return getTop() + (position - firstPosition + 0.5) * rowHeight;
  }

  int toPosition(double y) {
    return firstPosition + (int) Math.floor((y - getTop()) / rowHeight);
  }

  boolean containsPosition(int position) {
    return position >= firstPosition && position < firstPosition + rowCount;
  }

  double getArrowX(WaterfallRow row) {
    return Math.round(0.2 * em + Math.min(row.depth() * indent, MAX_INDENT_FRACTION * trackLeft));
  }

  double getLabelX(WaterfallRow row) {
    return getArrowX(row) + Math.round(ARROW_WIDTH_EM * em);
  }
}
