package dev.loopscope.view.waterfall;

import dev.loopscope.replay.waterfall.Activity;
import dev.loopscope.replay.waterfall.RunPoint;
import dev.loopscope.replay.waterfall.RunRange;
import dev.loopscope.replay.waterfall.WaterfallRow;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import org.jspecify.annotations.Nullable;

/** Translates the mouse, the wheel and the keys into commands of a {@link WaterfallView}. */
final class WaterfallInputHandler {
  /** A click this close to the start or the end of a range seeks to exactly that step. */
  private static final double SNAP_DISTANCE_EM = 0.6;

  private static final double KEY_PAN_DISTANCE_EM = 6;
  private static final double WHEEL_PIXELS_PER_ZOOM = 80;
  private static final double DRAG_THRESHOLD = 4;

  private final WaterfallView view;
  private double dragX;
  private double dragY;
  private boolean dragging;

  WaterfallInputHandler(WaterfallView view) {
    this.view = view;
  }

  void installHandlers() {
    view.setOnMousePressed(
        event -> {
          dragX = event.getX();
          dragY = event.getY();
          dragging = false;
          view.requestFocus();
        });
    view.setOnMouseDragged(this::handleDrag);
    view.setOnMouseClicked(this::handleClick);
    view.setOnScroll(this::handleScroll);
    view.setOnZoom(event -> view.zoom(event.getZoomFactor(), toChartX(event.getX())));
    view.setOnKeyPressed(this::handleKey);
  }

  private double toChartX(double viewX) {
    return viewX - view.getInsets().getLeft();
  }

  private void handleDrag(MouseEvent event) {
    ChartState state = view.getDrawnState();
    dragging |= Math.hypot(event.getX() - dragX, event.getY() - dragY) > DRAG_THRESHOLD;
    if (state != null && dragging) {
      view.pan(dragX - event.getX());
      view.scrollBy((dragY - event.getY()) / state.geometry().rowHeight());
      dragX = event.getX();
      dragY = event.getY();
    }
  }

  private void handleScroll(ScrollEvent event) {
    ChartState state = view.getDrawnState();
    if (state == null) {
      return;
    }
    if (event.isShortcutDown()) {
      view.zoom(
          Math.pow(WaterfallView.ZOOM_FACTOR, event.getDeltaY() / WHEEL_PIXELS_PER_ZOOM),
          toChartX(event.getX()));
    } else if (event.isShiftDown()) {
      view.pan(-event.getDeltaX() - event.getDeltaY());
    } else {
      view.pan(-event.getDeltaX());
      view.scrollBy(-event.getDeltaY() / state.geometry().rowHeight());
    }
    event.consume();
  }

  private void handleClick(MouseEvent event) {
    ChartState state = view.getDrawnState();
    if (state == null || dragging || event.getButton() != MouseButton.PRIMARY) {
      return;
    }
    ChartGeometry geometry = state.geometry();
    double x = toChartX(event.getX());
    double y = event.getY() - view.getInsets().getTop();
    int position = geometry.toPosition(y);
    WaterfallRow row = geometry.containsPosition(position) ? state.getRow(position) : null;
    if (x > geometry.width()) {
      return;
    }
    if (row != null && row.descendantCount() > 0 && x < geometry.getLabelX(row)) {
      view.setCollapsed(row, !state.outline().isCollapsed(row));
      return;
    }
    view.selectRow(row);
    if (x >= geometry.trackLeft() && y < geometry.getBottom()) {
      view.seekToStep(findStepIndex(state, row, x));
    } else if (row != null) {
      view.seekToStep(row.lifetime().end().stepIndex());
    }
  }

  private static int findStepIndex(ChartState state, @Nullable WaterfallRow row, double x) {
    WaterfallAxis axis = state.axis();
    if (row != null) {
      // Many steps share one virtual time, so prefer a step of the clicked row.
      Stream<RunPoint> rowPoints =
          Stream.of(
                  Stream.of(row.lifetime().end()),
                  row.getRanges(Activity.RUNNING).stream().map(RunRange::start),
                  Stream.of(row.lifetime().start()))
              .flatMap(points -> points);
      Optional<RunPoint> nearestPoint =
          rowPoints
              .filter(
                  point ->
                      Math.abs(axis.toX(point) - x) <= SNAP_DISTANCE_EM * state.geometry().em())
              .min(
                  Comparator.comparingLong(point -> Math.round(Math.abs(axis.toX(point) - x) / 2)));
      if (nearestPoint.isPresent()) {
        return nearestPoint.get().stepIndex();
      }
    }
    long value = Math.round(axis.toValue(x));
    return axis.getUnit() == AxisUnit.STEPS ? (int) value : state.waterfall().findStepIndex(value);
  }

  private void handleKey(KeyEvent event) {
    ChartState state = view.getDrawnState();
    if (state != null
        && !event.isShortcutDown()
        && !event.isAltDown()
        && runKeyCommand(state, event)) {
      event.consume();
    }
  }

  /** Returns whether {@code event} is a key of the view. */
  private boolean runKeyCommand(ChartState state, KeyEvent event) {
    WaterfallRow row = view.getSelectedRow();
    double panDistance = KEY_PAN_DISTANCE_EM * state.geometry().em();
    int rowDistance = event.isShiftDown() ? state.geometry().rowCount() : 1;
    switch (event.getCode()) {
      case UP -> moveSelection(state, -rowDistance);
      case DOWN -> moveSelection(state, rowDistance);
      case PLUS, EQUALS, ADD -> view.zoom(WaterfallView.ZOOM_FACTOR);
      case MINUS, SUBTRACT -> view.zoom(1 / WaterfallView.ZOOM_FACTOR);
      case DIGIT0, NUMPAD0 -> view.resetAxis();
      case COMMA -> view.pan(-panDistance);
      case PERIOD -> view.pan(panDistance);
      default -> {
        return row != null && runRowCommand(state, row, event);
      }
    }
    return true;
  }

  private boolean runRowCommand(ChartState state, WaterfallRow row, KeyEvent event) {
    RunRange lifetime = row.lifetime();
    switch (event.getCode()) {
      case ENTER ->
          view.seekToStep((event.isShiftDown() ? lifetime.start() : lifetime.end()).stepIndex());
      case X -> view.setCollapsed(row, !state.outline().isCollapsed(row));
      case BACK_SPACE -> view.selectRow(null);
      default -> {
        return false;
      }
    }
    return true;
  }

  /** Moves the selection by {@code offset} rows, or selects the active row if there is none. */
  private void moveSelection(ChartState state, int offset) {
    WaterfallRow row = view.getSelectedRow();
    RowOutline outline = state.outline();
    int position =
        row == null
            ? outline.findPosition(
                state.waterfall().findActiveRowIndex(state.playhead().stepIndex()))
            : outline.findPosition(row.index()) + offset;
    view.selectRow(state.getRow(Math.clamp(position, 0, outline.getListedRows().size() - 1)));
  }
}
