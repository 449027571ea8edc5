package dev.loopscope.view.diagram;

import dev.loopscope.view.EmRect;

/**
 * The bounds of a pane.
 *
 * @param inlineTitle whether the title is to the left of the cards instead of above them
 * @param peakCardCount the maximum number of cards that the pane is expected to contain
 */
record PaneBounds(EmRect outerBounds, boolean inlineTitle, int peakCardCount) {
  static final double HEADER_HEIGHT = 2.1;
  static final double INLINE_TITLE_WIDTH = 8.4;
  static final double PADDING = 0.6;
  static final double INLINE_PADDING = 0.35;

  PaneBounds(EmRect outerBounds, boolean inlineTitle) {
    this(outerBounds, inlineTitle, 0);
  }

  /** Returns the height of a pane's header and padding. */
  static double getInsetHeight(boolean inlineTitle) {
    return inlineTitle ? 2 * INLINE_PADDING : HEADER_HEIGHT + PADDING;
  }

  /** Returns the area that contains the cards. */
  EmRect getContentBounds() {
    return inlineTitle
        ? outerBounds.withInsets(INLINE_PADDING, INLINE_PADDING, INLINE_PADDING, INLINE_TITLE_WIDTH)
        : outerBounds.withInsets(HEADER_HEIGHT, PADDING, PADDING, PADDING);
  }

  /**
   * Creates a grid for {@code cardCount} cards. If {@code peakCardCount} cards fit at the preferred
   * size, the cell size is constant as the pane fills.
   */
  CardGrid createGrid(int cardCount) {
    CardGrid peakGrid = CardGrid.of(getContentBounds(), Math.max(cardCount, peakCardCount));
    CardGrid grid =
        peakGrid.hasPreferredCellSize() ? peakGrid : CardGrid.of(getContentBounds(), cardCount);
    double unusedHeight =
        inlineTitle
            ? getContentBounds().height()
                - CardGrid.computeHeight(grid.rowCount(), grid.cellHeight())
            : 0;
    return new CardGrid(
        getContentBounds().withOffset(0, unusedHeight / 2),
        grid.columnCount(),
        grid.rowCount(),
        grid.cellHeight());
  }
}
