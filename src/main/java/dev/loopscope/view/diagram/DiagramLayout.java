package dev.loopscope.view.diagram;

import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.HostType;
import dev.loopscope.view.EmRect;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The bounds of the panes for a run. The call stack is above the event loop on the left. The other
 * panes are in rows on the right, with pending work above runnable work.
 */
final class DiagramLayout {
  /** The minimum width, in ems, at which the panes are legible. */
  static final double MIN_WIDTH = 50;

  static final List<CardLocation> PHASE_LOCATIONS =
      List.of(
          CardLocation.TIMERS,
          CardLocation.PENDING,
          CardLocation.POLL,
          CardLocation.CHECK,
          CardLocation.CLOSE);

  private static final double MIN_WIDTH_FEW_WAITING = 42;
  private static final double MIN_WIDTH_MANY_WAITING = 44;
  private static final double MIN_WIDTH_WITH_THREADS = 47;
  private static final int FEW_WAITING_THRESHOLD = 4;
  private static final int MAX_WORKER_ROWS = 4;
  private static final double GAP = 0.65;
  private static final double INLINE_ROW_GAP = 0.3;
  private static final double MIN_LEFT_COLUMN_HEIGHT = 25;

  private final PaneCapacity capacity;
  private final boolean hideUnused;
  private final Map<CardLocation, PaneBounds> boundsByLocation = new EnumMap<>(CardLocation.class);
  private final List<PaneBounds> auxiliaryBounds = new ArrayList<>();
  private final List<LayoutRow> layoutRows = new ArrayList<>();
  private final EmRect rightColumn;
  private final PaneBounds loopBounds;

  DiagramLayout(PaneCapacity capacity, boolean hideUnused, double width, double height) {
    this.capacity = capacity;
    this.hideUnused = hideUnused;
    boolean stackOnlyColumn =
        hideUnused && capacity.peakCounts().size() <= 2 && capacity.workerCount() == 0;
    double leftWidth = stackOnlyColumn ? width / 2 : Math.clamp(width * 0.3, 16, 23);
    double ringHeight = Math.clamp(height * 0.42, 13.5, 18);
    var leftArea = new EmRect(0, 0, leftWidth, height);
    var rightArea = new EmRect(leftWidth + GAP, 0, width - leftWidth - GAP, height);
    // If the run uses at most one queue, the call stack fills the left column.
    loopBounds =
        new PaneBounds(
            (stackOnlyColumn ? rightArea : leftArea).withInsets(height - ringHeight, 0, 0, 0),
            false);
    rightColumn = stackOnlyColumn ? rightArea.withInsets(0, 0, ringHeight + GAP, 0) : rightArea;
    boundsByLocation.put(
        CardLocation.STACK,
        new PaneBounds(
            stackOnlyColumn ? leftArea : leftArea.withInsets(0, 0, ringHeight + GAP, 0),
            false,
            capacity.getPeakCount(CardLocation.STACK)));
    if (capacity.host() == HostType.NODE) {
      addNodeRows();
    } else {
      addBrowserRows();
    }
    for (int i = 0; i < Math.min(capacity.workerCount(), MAX_WORKER_ROWS); i++) {
      layoutRows.add(LayoutRow.of(List.of(), true, 1));
    }
    layoutPanes();
  }

  /** Returns the minimum height, in ems, at which the panes are legible. */
  double computeMinHeight() {
    return Math.max(
        MIN_LEFT_COLUMN_HEIGHT,
        layoutRows.stream().mapToDouble(LayoutRow::getMinHeight).sum() + computeTotalGap());
  }

  /**
   * Returns the minimum width, in ems, at which the panes are legible. Fewer panes allow a larger
   * font.
   */
  double computeMinWidth() {
    if (!hideUnused) {
      return MIN_WIDTH;
    }
    if (capacity.isUsed(CardLocation.POOL) || capacity.workerCount() > 0) {
      return MIN_WIDTH_WITH_THREADS;
    }
    return capacity.getPeakCount(CardLocation.WAITING) <= FEW_WAITING_THRESHOLD
        ? MIN_WIDTH_FEW_WAITING
        : MIN_WIDTH_MANY_WAITING;
  }

  Map<CardLocation, PaneBounds> getBoundsByLocation() {
    return boundsByLocation;
  }

  PaneBounds getLoopBounds() {
    return loopBounds;
  }

  /**
   * Returns the bounds of the row that lists what keeps a Node process alive, or empty for a
   * browser run.
   */
  Optional<PaneBounds> getKeepAliveBounds() {
    return capacity.host() == HostType.NODE
        ? Optional.of(auxiliaryBounds.getFirst())
        : Optional.empty();
  }

  List<PaneBounds> getWorkerBounds() {
    return auxiliaryBounds.subList(
        getKeepAliveBounds().isPresent() ? 1 : 0, auxiliaryBounds.size());
  }

  private void addBrowserRows() {
    CardLocation[] optionalLocations =
        Stream.of(CardLocation.ANIMATION_FRAME, CardLocation.IDLE)
            .filter(capacity::isUsed)
            .toArray(CardLocation[]::new);
    if (optionalLocations.length + capacity.workerCount() > 1) {
      addPaneRow(CardLocation.APIS, CardLocation.WAITING);
    } else {
      addPaneRow(CardLocation.APIS);
      addPaneRow(CardLocation.WAITING);
    }
    addPaneRow(CardLocation.MICROTASK);
    addPaneRow(CardLocation.TASK);
    addPaneRow(optionalLocations);
  }

  private void addNodeRows() {
    addPaneRow(CardLocation.APIS, CardLocation.WAITING);
    if (capacity.isUsed(CardLocation.POOL)) {
      layoutRows.add(LayoutRow.of(List.of(CardLocation.POOL), true, 2).withoutSmallestHeight());
    } else {
      addInlineRow(CardLocation.POOL);
    }
    if (capacity.isUsed(CardLocation.POOL_QUEUE)) {
      addInlineRow(CardLocation.POOL_QUEUE);
    }
    addPaneRow(CardLocation.NEXT_TICK, CardLocation.MICROTASK);
    PHASE_LOCATIONS.forEach(this::addInlineRow);
    layoutRows.add(LayoutRow.createTextRow(List.of()));
  }

  private void addPaneRow(CardLocation... locations) {
    List<CardLocation> visibleLocations = Stream.of(locations).filter(this::isPaneVisible).toList();
    if (!visibleLocations.isEmpty()) {
      int cardRowCount =
          visibleLocations.stream()
              .mapToInt(
                  location ->
                      computeCardRowCount(
                          location,
                          computePaneWidth(location, visibleLocations) - 2 * PaneBounds.PADDING))
              .max()
              .orElseThrow();
      layoutRows.add(LayoutRow.of(visibleLocations, false, cardRowCount));
    }
  }

  private void addInlineRow(CardLocation location) {
    if (isPaneVisible(location)) {
      int cardRowCount =
          computeCardRowCount(location, rightColumn.width() - PaneBounds.INLINE_TITLE_WIDTH);
      LayoutRow inlineRow = LayoutRow.of(List.of(location), true, cardRowCount);
      // In a narrow pane with one row, two cards would collapse into an overflow marker.
      layoutRows.add(
          hideUnused && cardRowCount > 1 ? inlineRow.withoutSmallestHeight() : inlineRow);
    }
  }

  /**
   * Returns whether the pane of {@code location} is visible. The poll pane always is, because Node
   * blocks in that phase even if nothing is queued there.
   */
  private boolean isPaneVisible(CardLocation location) {
    return !hideUnused || capacity.isUsed(location) || location == CardLocation.POLL;
  }

  private int computeCardRowCount(CardLocation location, double width) {
    return Math.ceilDiv(
        capacity.getPeakCount(location),
        Math.max(1, CardGrid.countFittingCells(width, CardGrid.PREF_CELL_WIDTH)));
  }

  private double computePaneWidth(CardLocation location, List<CardLocation> rowLocations) {
    double totalWeight = rowLocations.stream().mapToDouble(this::getWidthWeight).sum();
    return (rightColumn.width() - GAP * (rowLocations.size() - 1))
        * getWidthWeight(location)
        / totalWeight;
  }

  private double getWidthWeight(CardLocation location) {
    return capacity.isUsed(location) ? 1 : 0.6;
  }

  private void layoutPanes() {
    double[] heights =
        LayoutRow.distributeHeight(layoutRows, rightColumn.height() - computeTotalGap());
    double y = 0;
    for (int i = 0; i < heights.length; i++) {
      LayoutRow layoutRow = layoutRows.get(i);
      y += getGapBefore(i);
      if (layoutRow.locations().isEmpty()) {
        auxiliaryBounds.add(
            new PaneBounds(new EmRect(rightColumn.x(), y, rightColumn.width(), heights[i]), true));
      }
      double x = rightColumn.x();
      for (CardLocation location : layoutRow.locations()) {
        var bounds =
            new EmRect(x, y, computePaneWidth(location, layoutRow.locations()), heights[i]);
        boundsByLocation.put(
            location,
            new PaneBounds(bounds, layoutRow.inlineTitle(), capacity.getPeakCount(location)));
        x = bounds.getMaxX() + GAP;
      }
      y += heights[i];
    }
  }

  private double computeTotalGap() {
    return IntStream.range(0, layoutRows.size()).mapToDouble(this::getGapBefore).sum();
  }

  private double getGapBefore(int rowIndex) {
    if (rowIndex == 0) {
      return 0;
    }
    return layoutRows.get(rowIndex - 1).inlineTitle() && layoutRows.get(rowIndex).inlineTitle()
        ? INLINE_ROW_GAP
        : GAP;
  }
}
