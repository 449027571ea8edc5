package dev.loopscope.view.waterfall;

import dev.loopscope.replay.BinarySearch;
import dev.loopscope.replay.waterfall.Activity;
import dev.loopscope.replay.waterfall.RunRange;
import dev.loopscope.replay.waterfall.WaterfallRow;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javafx.scene.Group;
import javafx.scene.shape.Rectangle;

/** Draws the ranges of the visible rows. The part after the playhead is faint. */
final class BarLayer extends Group {
  private static final double UNPLAYED_OPACITY = 0.25;

  private final NodePool<Rectangle> summaryBars =
      new NodePool<>(this, Rectangle::new, "bar", "summary");
  private final Map<Activity, NodePool<Rectangle>> barsByActivity = new EnumMap<>(Activity.class);

  BarLayer() {
    for (Activity activity : Activity.values()) {
      barsByActivity.put(
          activity, new NodePool<>(this, Rectangle::new, "bar", getStyleClass(activity)));
    }
  }

  static String getStyleClass(Activity activity) {
    return activity.name().toLowerCase(Locale.ROOT);
  }

  static double getHeightEm(Activity activity) {
    return switch (activity) {
      case RUNNING -> 1.2;
      case HOST -> 1.1;
      case PAUSED, QUEUED -> 0.42;
    };
  }

  /** Returns the width of a range that takes no time. */
  static double getMinWidth(Activity activity, double em) {
    return switch (activity) {
      case RUNNING -> Math.round(0.42 * em);
      case HOST -> 2;
      case PAUSED, QUEUED -> 0;
    };
  }

  void drawRow(ChartState state, int position) {
    WaterfallRow row = state.getRow(position);
    double em = state.geometry().em();
    double centerY = state.geometry().getCenterY(position);
    if (state.outline().isCollapsed(row)) {
      var subtreeRange = new RunRange(row.lifetime().start(), row.subtreeEnd());
      new BarTrack(state, summaryBars, centerY + 0.66 * em, 2, 0).drawRanges(List.of(subtreeRange));
    }
    barsByActivity.forEach(
        (activity, pool) ->
            new BarTrack(
                    state, pool, centerY, getHeightEm(activity) * em, getMinWidth(activity, em))
                .drawRanges(row.getRanges(activity)));
  }

  void finishFrame() {
    summaryBars.finishFrame();
    barsByActivity.values().forEach(NodePool::finishFrame);
  }

  /** The bars of one activity in one row. Their number is bounded by the width in pixels. */
  private record BarTrack(
      ChartState state, NodePool<Rectangle> pool, double centerY, double height, double minWidth) {
    private static final double MERGE_DISTANCE = 2;

    void drawRanges(List<RunRange> ranges) {
      int stepIndex = state.playhead().stepIndex();
      int startedCount =
          BinarySearch.findPrefix(ranges, range -> range.start().stepIndex(), stepIndex).size();
      boolean isLastUnfinished =
          startedCount > 0 && ranges.get(startedCount - 1).end().stepIndex() > stepIndex;
      drawMerged(
          ranges.subList(startedCount - (isLastUnfinished ? 1 : 0), ranges.size()),
          Double.MAX_VALUE,
          UNPLAYED_OPACITY);
      drawMerged(
          ranges.subList(0, startedCount),
          isLastUnfinished ? state.axis().toX(state.playhead()) : Double.MAX_VALUE,
          1);
    }

    /** Draws {@code ranges} up to {@code maxX}, with one bar for those that would touch. */
    private void drawMerged(List<RunRange> ranges, double maxX, double opacity) {
      WaterfallAxis axis = state.axis();
      int index =
          BinarySearch.findPrefix(
                  ranges, range -> (int) axis.toX(range.end()), (int) state.geometry().trackLeft())
              .size();
      while (index < ranges.size()
          && axis.toX(ranges.get(index).start()) < state.geometry().width()) {
        double startX = axis.toX(ranges.get(index).start());
        double endX = axis.toX(ranges.get(index++).end());
        while (index < ranges.size() && endX < state.geometry().width()) {
          int touchingCount = countRangesStartingBefore(ranges, endX + MERGE_DISTANCE);
          if (touchingCount <= index) {
            break;
          }
          index = touchingCount;
          endX = Math.max(endX, axis.toX(ranges.get(index - 1).end()));
        }
        drawBar(startX, Math.max(startX, Math.min(endX, maxX)), opacity);
      }
    }

    private int countRangesStartingBefore(List<RunRange> ranges, double x) {
      return BinarySearch.findPrefix(
              ranges, range -> (int) state.axis().toX(range.start()), (int) x)
          .size();
    }

    private void drawBar(double startX, double endX, double opacity) {
      double padding = Math.max(0, minWidth - (endX - startX)) / 2;
      double left = Math.round(Math.max(startX - padding, state.geometry().trackLeft()));
      double right = Math.round(Math.min(endX + padding, state.geometry().width()));
      if (right > left) {
        Rectangle bar = pool.acquireNode();
        WaterfallChart.setBounds(bar, left, centerY - height / 2, right - left, height);
        bar.setOpacity(opacity);
      }
    }
  }
}
