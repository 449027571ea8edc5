package dev.loopscope.view.diagram;

import dev.loopscope.replay.AsyncCallerFinder;
import dev.loopscope.replay.AsyncCallerFinder.AsyncCaller;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.replay.ThreadSnapshot;
import dev.loopscope.text.CallText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.view.EmRect;
import dev.loopscope.view.LabelText;
import dev.loopscope.view.diagram.DiagramModel.Marker;
import dev.loopscope.view.diagram.DiagramModel.MarkerKind;
import java.util.ArrayList;
import java.util.List;

/**
 * Lays out the async callers beneath the frames of the call stack. They use only the height that
 * the frames do not need, so the pane and its cards keep their sizes.
 */
final class AsyncCallerRows {
  private static final double ROW_HEIGHT = 1.5;
  private static final int MAX_ROW_COUNT = 5;

  /** The rows leave room for this many frames, so that the calls of a job rarely move them. */
  private static final int RESERVED_FRAME_COUNT = 4;

  private AsyncCallerRows() {}

  /**
   * Adds the rows to {@code markers}, at the bottom of {@code frameGrid}, and returns the grid that
   * remains for the frames. {@code peakDepth} is the greatest stack depth of the run.
   */
  static CardGrid addRows(
      CardViewModelFactory factory, CardGrid frameGrid, int peakDepth, List<Marker> markers) {
    ThreadSnapshot thread = factory.snapshot().getMainThread();
    List<AsyncCaller> callers = AsyncCallerFinder.findAsyncCallers(thread);
    int depth = thread.frames().size();
    int spareRowCount =
        Math.max(
            countSpareRows(frameGrid, Math.max(depth, Math.min(peakDepth, RESERVED_FRAME_COUNT))),
            Math.min(1, countSpareRows(frameGrid, depth)));
    if (callers.isEmpty() || spareRowCount == 0) {
      return frameGrid;
    }
    List<String> rows = formatRows(factory, callers, spareRowCount);
    int rowCount = rows.size();
    EmRect area = frameGrid.area();
    for (int i = 0; i < rowCount; i++) {
      var bounds =
          new EmRect(
              area.x(), area.getMaxY() - (rowCount - i) * ROW_HEIGHT, area.width(), ROW_HEIGHT);
      markers.add(
          new Marker(
              i == 0 ? MarkerKind.ASYNC_HEADING : MarkerKind.ASYNC_CALLER, bounds, rows.get(i)));
    }
    EmRect frameArea = area.withInsets(0, 0, rowCount * ROW_HEIGHT + CardGrid.GAP, 0);
    return new CardGrid(
        frameArea,
        1,
        Math.min(
            frameGrid.rowCount(),
            CardGrid.countFittingCells(frameArea.height(), frameGrid.cellHeight())),
        frameGrid.cellHeight());
  }

  private static int countSpareRows(CardGrid frameGrid, int depth) {
    double spareHeight =
        frameGrid.area().height()
            - CardGrid.computeHeight(depth, frameGrid.cellHeight())
            - CardGrid.GAP;
    return Math.clamp((int) (spareHeight / ROW_HEIGHT), 0, MAX_ROW_COUNT);
  }

  /**
   * Returns a heading and the nearest {@code callers}. A single row names the nearest in the
   * heading.
   */
  private static List<String> formatRows(
      CardViewModelFactory factory, List<AsyncCaller> callers, int maxRowCount) {
    TextLocalizer localizer = factory.localizer();
    if (maxRowCount == 1) {
      return List.of(
          localizer.getText(CallText.AWAITED_BY, callers.getFirst().getLabel(factory.replay())));
    }
    var rows = new ArrayList<>(List.of(localizer.getText(CallText.CALLERS_HEADING)));
    int visibleCount = Math.min(callers.size(), maxRowCount - 1);
    for (int i = 0; i < visibleCount; i++) {
      AsyncCaller caller = callers.get(i);
      LocalizableText detail =
          i == visibleCount - 1 && visibleCount < callers.size()
              ? CallText.MORE_CALLERS.withArguments(callers.size() - visibleCount)
              : caller.card().getDisplaySpan().toLineLabel();
      rows.add(
          LabelText.joinWithDots(
              localizer.localizePlain(caller.getLabel(factory.replay())),
              localizer.localizePlain(detail)));
    }
    return rows;
  }
}
