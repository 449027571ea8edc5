package dev.loopscope.view.diagram;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.loopscope.view.EmRect;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CardGridTest {
  private static final EmRect AREA = new EmRect(2, 3, 38, 7.2);

  @ParameterizedTest
  @CsvSource({"1, 1, 1, 3.4", "2, 2, 2, 1.8", "3, 2, 1, 1.8", "10000, 2, 1, 1.8"})
  void showsFirstCardInSmallestPane(
      int cardCount, int columnCount, int visibleCount, double cellHeight) {
    var area = new EmRect(0, 0, 15, CardGrid.FULL_HEIGHT);
    CardGrid grid = CardGrid.of(area, cardCount);
    assertThat(grid).isEqualTo(new CardGrid(area, columnCount, 1, cellHeight));
    assertThat(grid.getVisibleCount(cardCount)).isEqualTo(visibleCount);
  }

  @ParameterizedTest
  @CsvSource({
    "0, 2, 2, 3.4, true",
    "4, 2, 2, 3.4, true",
    "5, 3, 2, 3.4, true",
    "7, 3, 3, 1.8, false",
    "12, 4, 3, 1.8, false"
  })
  void selectsLargestCellsThatFitAllCards(
      int cardCount, int columnCount, int rowCount, double cellHeight, boolean hasPreferredSize) {
    CardGrid grid = CardGrid.of(AREA, cardCount);
    assertThat(grid).isEqualTo(new CardGrid(AREA, columnCount, rowCount, cellHeight));
    assertThat(grid.getVisibleCount(cardCount)).isEqualTo(cardCount);
    assertThat(grid.hasPreferredCellSize()).isEqualTo(hasPreferredSize);
  }

  @ParameterizedTest
  @ValueSource(ints = {13, 10_000})
  void reservesLastCellForOverflowMarker(int cardCount) {
    CardGrid grid = CardGrid.of(AREA, cardCount);
    assertThat(grid).isEqualTo(new CardGrid(AREA, 3, 2, 3.4));
    assertThat(grid.getVisibleCount(cardCount)).isEqualTo(5);
  }

  @Test
  void positionsCellsInRowMajorOrder() {
    CardGrid grid = CardGrid.of(AREA, 4);
    assertBounds(grid.getCellBounds(0), 2, 3, 18.8, 3.4);
    assertBounds(grid.getCellBounds(1), 21.2, 3, 18.8, 3.4);
    assertBounds(grid.getCellBounds(2), 2, 6.8, 18.8, 3.4);
  }

  @Test
  void limitsCellWidth() {
    assertBounds(CardGrid.of(new EmRect(0, 0, 30, 4), 1).getCellBounds(0), 0, 0, 21, 3.4);
  }

  @Test
  void stacksFramesFromBottom() {
    assertBounds(CardGrid.createSingleColumn(AREA, 2).getCellBoundsFromBottom(0), 2, 6.8, 38, 3.4);
    assertBounds(CardGrid.createSingleColumn(AREA, 3).getCellBoundsFromBottom(1), 2, 6.2, 38, 1.8);
  }

  private static void assertBounds(EmRect bounds, double... expected) {
    assertThat(new double[] {bounds.x(), bounds.y(), bounds.width(), bounds.height()})
        .containsExactly(expected, within(1e-9));
  }
}
