package dev.loopscope.view.waterfall;

import dev.loopscope.replay.waterfall.Activity;
import dev.loopscope.replay.waterfall.RowOutcome;
import dev.loopscope.replay.waterfall.WaterfallRow;
import dev.loopscope.text.TextTruncator;
import dev.loopscope.trace.UnitConversions;
import dev.loopscope.view.StyleClasses;
import java.util.stream.Stream;
import javafx.geometry.VPos;
import javafx.scene.Group;
import javafx.scene.shape.Polygon;
import javafx.scene.text.Text;

/** Draws the name, the collapse arrow and the outcome of the visible rows. */
final class LabelLayer extends Group {
  static final String UNAWAITED_MARK = "▲";

  private static final double UNPLAYED_OPACITY = 0.5;

  /** Longer results would draw attention away from the bars. */
  private static final int MAX_RESULT_COLUMNS = 28;

  /** Characters from this one on, such as Hangul and emoji, are about two columns wide. */
  private static final char FIRST_WIDE_CHARACTER = '\u2e80';

  private final NodePool<Polygon> arrows =
      new NodePool<>(this, () -> new Polygon(-1, -0.6, 1, -0.6, 0, 0.8), "collapse-arrow");
  private final NodePool<Text> names = createTextPool("row-name");
  private final NodePool<Text> runningNames = createTextPool("row-name", "running");
  private final NodePool<Text> details = createTextPool("row-detail");
  private final NodePool<Text> marks = createTextPool("unawaited-mark");
  private final NodePool<Text> successes = createTextPool("row-outcome", "success");
  private final NodePool<Text> failures = createTextPool("row-outcome", "failure");
  private final NodePool<Text> notes = createTextPool("row-outcome");

  private NodePool<Text> createTextPool(String... styleClasses) {
    return new NodePool<>(
        this, () -> StyleClasses.withStyleClasses(createText(), "mono"), styleClasses);
  }

  static Text createText() {
    var text = StyleClasses.withStyleClasses(new Text(), "text");
    text.setTextOrigin(VPos.CENTER);
    return text;
  }

  /** Returns the width of {@code text} in monospace columns. */
  static int countColumns(String text) {
    return text.codePoints().map(codePoint -> codePoint >= FIRST_WIDE_CHARACTER ? 2 : 1).sum();
  }

  /** Draws the row at {@code position}, and returns whether its outcome is at the playhead. */
  boolean drawRow(ChartState state, int position) {
    WaterfallRow row = state.getRow(position);
    ChartGeometry geometry = state.geometry();
    int stepIndex = state.playhead().stepIndex();
    boolean isCollapsed = state.outline().isCollapsed(row);
    var line =
        new TextLine(
            geometry.em() * ChartGeometry.CHARACTER_WIDTH_EM,
            Math.round(geometry.getCenterY(position)),
            row.hasStartedAt(stepIndex) ? 1 : UNPLAYED_OPACITY);
    if (row.descendantCount() > 0) {
      Polygon arrow = arrows.acquireNode();
      arrow.setTranslateX(geometry.getArrowX(row) + 0.6 * geometry.em());
      arrow.setTranslateY(line.y());
      arrow.setScaleX(0.27 * geometry.em());
      arrow.setScaleY(0.27 * geometry.em());
      arrow.setRotate(isCollapsed ? -90 : 0);
    }
    String mark = row.unawaited() && row.hasStartedAt(stepIndex) ? UNAWAITED_MARK : "";
    double maxX = geometry.trackLeft() - 0.3 * geometry.em();
    double x =
        line.drawText(
            row.isActiveAt(Activity.RUNNING, stepIndex) ? runningNames : names,
            state.localizer().localizePlain(row.label()),
            geometry.getLabelX(row),
            maxX - (row.unawaited() ? 2 * line.columnWidth() : 0));
    x = line.drawText(marks, mark, x, maxX + line.columnWidth());
    String detail =
        isCollapsed
            ? "+" + UnitConversions.formatCount(row.descendantCount())
            : state.localizer().localizePlain(row.detail());
    line.drawText(details, detail, x, maxX);
    return row.hasEndedAt(stepIndex) && drawOutcome(state, row, line);
  }

  private boolean drawOutcome(ChartState state, WaterfallRow row, TextLine line) {
    double endX = state.axis().toX(row.lifetime().end());
    if (endX < state.geometry().trackLeft()) {
      return false;
    }
    NodePool<Text> pool =
        switch (row.outcome().status()) {
          case SUCCEEDED, PRINTED -> successes;
          case FAILED -> failures;
          case CANCELLED, SKIPPED, PENDING -> notes;
        };
    double textX = endX + 0.9 * state.geometry().em();
    double maxX =
        row.outcome().status() == RowOutcome.Status.FAILED
            ? state.geometry().width()
            : Math.min(state.geometry().width(), textX + MAX_RESULT_COLUMNS * line.columnWidth());
    double nextX = line.drawText(pool, row.outcome().format(state.localizer()), textX, maxX);
    double playheadX = state.axis().toX(state.playhead());
    return playheadX > textX - 2 && playheadX < nextX;
  }

  void finishFrame() {
    Stream.of(arrows, names, runningNames, details, marks, successes, failures, notes)
        .forEach(NodePool::finishFrame);
  }

  /** A line of monospace text, which is measured by counting columns. */
  private record TextLine(double columnWidth, double y, double opacity) {
    private static final int MIN_TRUNCATED_COLUMNS = 4;

    /** Draws as much of {@code text} as fits, and returns the x coordinate for the next text. */
    double drawText(NodePool<Text> pool, String text, double x, double maxX) {
      int maxColumns = (int) ((maxX - x) / columnWidth);
      if (text.isEmpty() || maxColumns < Math.min(countColumns(text), MIN_TRUNCATED_COLUMNS)) {
        return x;
      }
      String visibleText = TextTruncator.truncateToFit(text, maxColumns);
      for (int length = maxColumns - 1; countColumns(visibleText) > maxColumns; length--) {
        visibleText = TextTruncator.truncateToFit(text, length);
      }
      Text node = pool.acquireNode();
      node.setText(visibleText);
      node.setTranslateX((double) Math.round(x));
      node.setTranslateY(y);
      node.setOpacity(opacity);
      return x + (countColumns(visibleText) + 1) * columnWidth;
    }
  }
}
