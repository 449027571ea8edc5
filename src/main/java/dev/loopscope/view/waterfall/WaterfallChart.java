package dev.loopscope.view.waterfall;

import dev.loopscope.replay.waterfall.PromiseWait;
import dev.loopscope.replay.waterfall.RunPoint;
import dev.loopscope.replay.waterfall.WaterfallRow;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Group;
import javafx.scene.shape.CubicCurve;
import javafx.scene.shape.Polygon;
import javafx.scene.shape.Rectangle;
import javafx.scene.text.Text;

/** Draws the axis, the visible rows, the playhead and the dependencies of the selected row. */
final class WaterfallChart extends Group {
  private static final double MIN_TICK_SPACING_EM = 6;
  private static final int MAX_LINK_COUNT = 24;

  private final NodePool<Rectangle> selections =
      new NodePool<>(this, Rectangle::new, "row-selection");
  private final NodePool<Rectangle> awaitedRows =
      new NodePool<>(this, Rectangle::new, "awaited-row");
  private final NodePool<Rectangle> gridLines = new NodePool<>(this, Rectangle::new, "grid-line");
  private final NodePool<Text> tickLabels =
      new NodePool<>(this, LabelLayer::createText, "tick-label");

  private final NodePool<Rectangle> playheads =
      new NodePool<>(this, Rectangle::new, "waterfall-playhead");
  private final BarLayer barLayer = addLayer(new BarLayer());
  private final NodePool<CubicCurve> links = new NodePool<>(this, CubicCurve::new, "wake-link");
  private final NodePool<Polygon> linkHeads =
      new NodePool<>(this, () -> new Polygon(-1, -1, 1, 0, -1, 1), "wake-link-head");
  private final LabelLayer labelLayer = addLayer(new LabelLayer());

  WaterfallChart() {
    setManaged(false);
    setMouseTransparent(true);
  }

  private <T extends Group> T addLayer(T layer) {
    layer.setManaged(false);
    getChildren().add(layer);
    return layer;
  }

  void drawChart(ChartState state) {
    ChartGeometry geometry = state.geometry();
    drawTicks(state);
    // The playhead is interrupted where it would cross the text of an outcome.
    double playheadTop = geometry.getTop() - 0.25 * geometry.em();
    for (int position = geometry.firstPosition(); geometry.containsPosition(position); position++) {
      barLayer.drawRow(state, position);
      if (labelLayer.drawRow(state, position)) {
        drawPlayhead(state, playheadTop, geometry.getCenterY(position) - 0.6 * geometry.em());
        playheadTop = geometry.getCenterY(position) + 0.6 * geometry.em();
      }
    }
    drawPlayhead(state, playheadTop, geometry.getBottom());
    if (state.selectedRow() != null) {
      drawSelection(state, state.selectedRow());
    }
    barLayer.finishFrame();
    labelLayer.finishFrame();
    Stream.of(selections, awaitedRows, gridLines, tickLabels, playheads, links, linkHeads)
        .forEach(NodePool::finishFrame);
  }

  private void drawPlayhead(ChartState state, double top, double bottom) {
    double x = state.axis().toX(state.playhead());
    if (x >= state.geometry().trackLeft() && x <= state.geometry().width()) {
      setBounds(playheads.acquireNode(), x - 1, top, 2, bottom - top);
    }
  }

  private void drawTicks(ChartState state) {
    ChartGeometry geometry = state.geometry();
    double em = geometry.em();
    for (var tick :
        state.axis().computeTicks(MIN_TICK_SPACING_EM * em, geometry.width() - 3 * em)) {
      setBounds(
          gridLines.acquireNode(),
          tick.x(),
          geometry.getTop(),
          1,
          geometry.getBottom() - geometry.getTop());
      Text label = tickLabels.acquireNode();
      label.setText(state.localizer().localizePlain(tick.label()));
      label.setTranslateX((double) Math.round(tick.x() - label.getLayoutBounds().getWidth() / 2));
      label.setTranslateY((double) Math.round(0.8 * em));
    }
  }

  private void drawSelection(ChartState state, WaterfallRow row) {
    ChartGeometry geometry = state.geometry();
    int stepIndex = state.playhead().stepIndex();
    int position = state.outline().findPosition(row.index());
    if (geometry.containsPosition(position)) {
      drawRowBackground(selections, geometry, position);
    }
    List<PromiseWait> waits = row.getWaitsAt(stepIndex);
    if (waits.isEmpty()) {
      return;
    }
    for (int i = 0; i < geometry.rowCount(); i++) {
      int rowIndex = state.getRow(geometry.firstPosition() + i).index();
      if (rowIndex != row.index()
          && Collections.binarySearch(waits.getLast().awaitedRows(), rowIndex) >= 0) {
        drawRowBackground(awaitedRows, geometry, geometry.firstPosition() + i);
      }
    }
    for (PromiseWait wait :
        waits.subList(Math.max(0, waits.size() - MAX_LINK_COUNT), waits.size())) {
      RunPoint wakeUp = wait.wakeUp();
      if (wakeUp != null
          && wakeUp.stepIndex() <= stepIndex
          && wait.wakerRow() != WaterfallRow.NONE) {
        drawLink(
            state,
            state.axis().toX(wakeUp),
            state.outline().findPosition(wait.wakerRow()),
            position);
      }
    }
  }

  /** Draws an arrow at {@code x}, on the side that has no outcome text. */
  private void drawLink(ChartState state, double x, int sourcePosition, int targetPosition) {
    ChartGeometry geometry = state.geometry();
    double em = geometry.em();
    if (sourcePosition == targetPosition
        || !geometry.containsPosition(targetPosition)
        || x < geometry.trackLeft()
        || x > geometry.width()) {
      return;
    }
    double sourceY =
        Math.clamp(geometry.getCenterY(sourcePosition), geometry.getTop(), geometry.getBottom());
    double targetY = geometry.getCenterY(targetPosition);
    CubicCurve link = links.acquireNode();
    link.setStartX(x - 0.3 * em);
    link.setStartY(sourceY);
    link.setControlX1(x - 2 * em);
    link.setControlY1(sourceY);
    link.setControlX2(x - 2.2 * em);
    link.setControlY2(targetY);
    link.setEndX(x - 0.8 * em);
    link.setEndY(targetY);
    Polygon head = linkHeads.acquireNode();
    head.setTranslateX(x - 0.6 * em);
    head.setTranslateY(targetY);
    head.setScaleX(0.33 * em);
    head.setScaleY(0.33 * em);
  }

  private static void drawRowBackground(
      NodePool<Rectangle> pool, ChartGeometry geometry, int position) {
    double top = geometry.getCenterY(position) - geometry.rowHeight() / 2;
    setBounds(pool.acquireNode(), 0, top + 1, geometry.width(), geometry.rowHeight() - 2);
  }

  static void setBounds(Rectangle rectangle, double x, double y, double width, double height) {
    rectangle.setX((double) Math.round(x));
    rectangle.setY((double) Math.round(y));
    rectangle.setWidth((double) Math.round(width));
    rectangle.setHeight((double) Math.round(height));
  }
}
