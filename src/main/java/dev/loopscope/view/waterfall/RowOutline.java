package dev.loopscope.view.waterfall;

import dev.loopscope.replay.BinarySearch;
import dev.loopscope.replay.waterfall.WaterfallRow;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The rows that are listed when some are collapsed. A position is an index into that list. */
final class RowOutline {
  private final List<WaterfallRow> rows;
  private final BitSet collapsedIndices = new BitSet();
  private List<WaterfallRow> listedRows;

  RowOutline(List<WaterfallRow> rows) {
    this.rows = rows;
    listedRows = rows;
  }

  List<WaterfallRow> getListedRows() {
    return listedRows;
  }

  boolean isCollapsed(WaterfallRow row) {
    return collapsedIndices.get(row.index());
  }

  void setCollapsed(WaterfallRow row, boolean collapsed) {
    collapsedIndices.set(row.index(), collapsed && row.descendantCount() > 0);
    listedRows = new ArrayList<>();
    for (int i = 0;
        i < rows.size();
        i += 1 + (collapsedIndices.get(i) ? rows.get(i).descendantCount() : 0)) {
      listedRows.add(rows.get(i));
    }
  }

  /** Returns the position of the row at {@code rowIndex}, or of the collapsed row that hides it. */
  int findPosition(int rowIndex) {
    return BinarySearch.findPrefix(listedRows, WaterfallRow::index, rowIndex).size() - 1;
  }
}
