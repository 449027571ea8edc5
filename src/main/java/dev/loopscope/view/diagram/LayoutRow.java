package dev.loopscope.view.diagram;

import dev.loopscope.trace.CardLocation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A row of panes in the diagram, with its candidate heights.
 *
 * @param locations the panes from left to right; empty for a worker or keep-alive row
 * @param inlineTitle whether the title is to the left of the cards instead of above them
 * @param candidateHeights the minimum height, followed by each height that displays more content
 * @param growWeight the row's weight in the distribution of the remaining height
 */
record LayoutRow(
    List<CardLocation> locations,
    boolean inlineTitle,
    List<Double> candidateHeights,
    double growWeight) {
  private static final double TEXT_ROW_HEIGHT = 1.8;
  private static final int MAX_CARD_ROWS = 3;

  /** Creates a row with an inline title that contains only one line of text. */
  static LayoutRow createTextRow(List<CardLocation> locations) {
    return new LayoutRow(locations, true, List.of(TEXT_ROW_HEIGHT), 0.1);
  }

  /** Creates a row that needs {@code cardRowCount} rows of cards at its peak. */
  static LayoutRow of(List<CardLocation> locations, boolean inlineTitle, int cardRowCount) {
    double insetHeight = PaneBounds.getInsetHeight(inlineTitle);
    var candidateHeights = new ArrayList<>(List.of(insetHeight + CardGrid.COMPACT_HEIGHT));
    if (cardRowCount == 0) {
      return inlineTitle
          ? createTextRow(locations)
          : new LayoutRow(locations, false, candidateHeights, 1);
    }
    candidateHeights.add(
        insetHeight
            + (cardRowCount > 1
                ? CardGrid.computeHeight(2, CardGrid.COMPACT_HEIGHT)
                : CardGrid.FULL_HEIGHT));
    for (int rowCount = 2; rowCount <= Math.min(cardRowCount, MAX_CARD_ROWS); rowCount++) {
      candidateHeights.add(insetHeight + CardGrid.computeHeight(rowCount, CardGrid.FULL_HEIGHT));
    }
    return new LayoutRow(locations, inlineTitle, candidateHeights, inlineTitle ? 0.15 : 1);
  }

  /** Returns a copy without the smallest candidate height. */
  LayoutRow withoutSmallestHeight() {
    return new LayoutRow(
        locations, inlineTitle, candidateHeights.subList(1, candidateHeights.size()), growWeight);
  }

  double getMinHeight() {
    return candidateHeights.getFirst();
  }

  /**
   * Distributes {@code totalHeight} among {@code layoutRows} in whole card rows, because a partial
   * row displays no cards.
   */
  static double[] distributeHeight(List<LayoutRow> layoutRows, double totalHeight) {
    double[] heights = layoutRows.stream().mapToDouble(LayoutRow::getMinHeight).toArray();
    for (int heightIndex = 1; heightIndex <= MAX_CARD_ROWS; heightIndex++) {
      for (LayoutRow layoutRow : layoutRows) {
        double[] increasedHeights = heights.clone();
        for (int i = 0; i < increasedHeights.length; i++) {
          LayoutRow otherRow = layoutRows.get(i);
          // Rows with inline titles grow together, so that their cards have the same size.
          if (heightIndex < otherRow.candidateHeights.size()
              && (otherRow.equals(layoutRow) || (otherRow.inlineTitle && layoutRow.inlineTitle))) {
            increasedHeights[i] = otherRow.candidateHeights.get(heightIndex);
          }
        }
        heights = Arrays.stream(increasedHeights).sum() <= totalHeight ? increasedHeights : heights;
      }
    }
    double extraHeightPerWeight =
        (totalHeight - Arrays.stream(heights).sum())
            / layoutRows.stream().mapToDouble(LayoutRow::growWeight).sum();
    for (int i = 0; i < heights.length; i++) {
      heights[i] += extraHeightPerWeight * layoutRows.get(i).growWeight;
    }
    return heights;
  }
}
