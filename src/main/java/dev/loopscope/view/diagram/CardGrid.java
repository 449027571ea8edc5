package dev.loopscope.view.diagram;

import dev.loopscope.view.EmRect;
import java.util.List;
import java.util.Optional;

/** A grid of card cells in row-major order. The cells are as large as the card count allows. */
record CardGrid(EmRect area, int columnCount, int rowCount, double cellHeight) {
  /** The height of a card with two lines. */
  static final double FULL_HEIGHT = 3.4;

  /** The height of a card with one line. */
  static final double COMPACT_HEIGHT = 1.8;

  static final double GAP = 0.4;

  /** The width at which a typical card name is not truncated. */
  static final double PREF_CELL_WIDTH = 12.3;

  private static final double WIDE_CELL_WIDTH = 17;

  /** Above this card count, additional cards are no more informative than an overflow marker. */
  private static final int MAX_VISIBLE_CARDS = 18;

  private static final int MIN_CELLS_WITH_OVERFLOW = 6;
  private static final double MAX_CELL_WIDTH = 21;
  private static final double EPSILON = 0.01;

  private record CellSize(double width, double height) {}

  private static final List<CellSize> CELL_SIZES =
      List.of(
          new CellSize(WIDE_CELL_WIDTH, FULL_HEIGHT),
          new CellSize(PREF_CELL_WIDTH, FULL_HEIGHT),
          new CellSize(WIDE_CELL_WIDTH, COMPACT_HEIGHT),
          new CellSize(PREF_CELL_WIDTH, COMPACT_HEIGHT),
          new CellSize(9, FULL_HEIGHT),
          new CellSize(9, COMPACT_HEIGHT));

  /**
   * Returns the most legible grid with {@code cardCount} cells, or else a grid for the first cards
   * and an overflow marker. An area that fits one card is split into two cells, because the marker
   * alone would hide the next card.
   */
  static CardGrid of(EmRect area, int cardCount) {
    List<CardGrid> grids = CELL_SIZES.stream().map(cellSize -> of(area, cellSize)).toList();
    return findGridWithCapacity(
            grids, cardCount > MAX_VISIBLE_CARDS ? Integer.MAX_VALUE : Math.max(1, cardCount))
        .or(() -> findGridWithCapacity(grids, MIN_CELLS_WITH_OVERFLOW))
        .or(() -> findGridWithCapacity(List.of(grids.getLast()), 2))
        .orElse(
            new CardGrid(
                area, 2, countFittingCells(area.height(), COMPACT_HEIGHT), COMPACT_HEIGHT));
  }

  /** Creates a single-column grid for the call stack. */
  static CardGrid createSingleColumn(EmRect area, int cardCount) {
    double height =
        countFittingCells(area.height(), FULL_HEIGHT) >= cardCount ? FULL_HEIGHT : COMPACT_HEIGHT;
    return new CardGrid(
        area, 1, Math.min(MAX_VISIBLE_CARDS, countFittingCells(area.height(), height)), height);
  }

  /** Returns the height of {@code rowCount} rows, including the gaps between them. */
  static double computeHeight(int rowCount, double cellHeight) {
    return rowCount * (cellHeight + GAP) - GAP;
  }

  /** Returns how many cells of {@code cellLength} fit in {@code length}. */
  static int countFittingCells(double length, double cellLength) {
    return (int) ((length + GAP + EPSILON) / (cellLength + GAP));
  }

  private static CardGrid of(EmRect area, CellSize cellSize) {
    int columnCount = Math.max(1, countFittingCells(area.width(), cellSize.width));
    return new CardGrid(
        area, columnCount, countFittingCells(area.height(), cellSize.height), cellSize.height);
  }

  private static Optional<CardGrid> findGridWithCapacity(List<CardGrid> grids, int cardCount) {
    return grids.stream().filter(grid -> grid.getCapacity() >= cardCount).findFirst();
  }

  boolean hasPreferredCellSize() {
    return cellHeight == FULL_HEIGHT && getCellBounds(0).width() >= PREF_CELL_WIDTH;
  }

  int getCapacity() {
    return columnCount * rowCount;
  }

  /**
   * Returns how many of {@code cardCount} cards get a cell. On overflow, the last cell is reserved
   * for the overflow marker.
   */
  int getVisibleCount(int cardCount) {
    return cardCount <= getCapacity() ? cardCount : Math.max(0, getCapacity() - 1);
  }

  EmRect getCellBounds(int index) {
    int row = index / columnCount;
    double width = Math.min(MAX_CELL_WIDTH, (area.width() + GAP) / columnCount - GAP);
    return new EmRect(
        area.x() + index % columnCount * (width + GAP),
        area.y() + row * (cellHeight + GAP),
        width,
        cellHeight);
  }

  /**
   * Returns the bounds of a cell in a single-column grid, with {@code index} counted from the
   * bottom.
   */
  EmRect getCellBoundsFromBottom(int index) {
    return new EmRect(
        area.x(), area.getMaxY() - computeHeight(index + 1, cellHeight), area.width(), cellHeight);
  }
}
