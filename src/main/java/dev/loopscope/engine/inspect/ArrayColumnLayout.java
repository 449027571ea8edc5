package dev.loopscope.engine.inspect;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.graalvm.shadowed.com.ibm.icu.lang.UCharacter;
import org.graalvm.shadowed.com.ibm.icu.lang.UProperty;

/** Measures text in terminal columns and lays out the elements of a long array in a grid. */
public final class ArrayColumnLayout {
  private static final int SEPARATOR_WIDTH = ", ".length();
  private static final int MAX_COLUMNS = 15;

  /** The approximate height-to-width ratio of a character. Node uses it to make the grid square. */
  private static final double CHARACTER_ASPECT_RATIO = 2.5;

  private ArrayColumnLayout() {}

  /**
   * Returns the width of {@code text} in terminal columns: 2 for each Hangul character or emoji, 0
   * for combining marks and ANSI escape sequences.
   */
  public static int getDisplayWidth(String text) {
    return Normalizer.normalize(AnsiStyle.stripEscapeSequences(text), Normalizer.Form.NFC)
        .codePoints()
        .map(ArrayColumnLayout::getCodePointWidth)
        .sum();
  }

  private static int getCodePointWidth(int codePoint) {
    if (codePoint < 0x7f) {
      return codePoint < ' ' ? 0 : 1;
    }
    int category = Character.getType(codePoint);
    if (category == Character.CONTROL
        || (category == Character.FORMAT && codePoint != 0xad)
        || category == Character.NON_SPACING_MARK
        || category == Character.ENCLOSING_MARK) {
      return 0;
    }
    int eastAsianWidth = UCharacter.getIntPropertyValue(codePoint, UProperty.EAST_ASIAN_WIDTH);
    boolean isWide =
        eastAsianWidth == UCharacter.EastAsianWidth.WIDE
            || eastAsianWidth == UCharacter.EastAsianWidth.FULLWIDTH;
    return isWide || Character.isEmojiPresentation(codePoint) ? 2 : 1;
  }

  /**
   * Returns the grid rows, or {@code entries} itself if the entries are too wide or vary too much
   * in width.
   */
  static List<String> groupElements(
      List<String> entries, IntPredicate isNumber, InspectOptions options, int indentation) {
    int elementCount =
        options.maxArrayLength() < entries.size() ? entries.size() - 1 : entries.size();
    int[] widths =
        entries.stream().limit(elementCount).mapToInt(ArrayColumnLayout::getDisplayWidth).toArray();
    int columnCount = computeColumnCount(widths, entries.size(), options, indentation);
    if (columnCount <= 1) {
      return entries;
    }
    int[] columnWidths = new int[columnCount];
    for (int i = 0; i < elementCount; i++) {
      columnWidths[i % columnCount] = Math.max(columnWidths[i % columnCount], widths[i]);
    }
    boolean alignRight = IntStream.range(0, entries.size()).allMatch(isNumber);
    List<String> rows = new ArrayList<>();
    for (int firstIndex = 0; firstIndex < elementCount; firstIndex += columnCount) {
      StringBuilder row = new StringBuilder();
      int lastIndex = Math.min(firstIndex + columnCount, elementCount) - 1;
      for (int i = firstIndex; i <= lastIndex; i++) {
        String padding = " ".repeat(columnWidths[i - firstIndex] - widths[i]);
        row.append(alignRight ? padding : "").append(entries.get(i));
        row.append(i == lastIndex ? "" : ", " + (alignRight ? "" : padding));
      }
      rows.add(row.toString());
    }
    rows.addAll(entries.subList(elementCount, entries.size()));
    return rows;
  }

  private static int computeColumnCount(
      int[] widths, int entryCount, InspectOptions options, int indentation) {
    int maxWidth = Arrays.stream(widths).max().orElse(0);
    double totalWidth = Arrays.stream(widths).sum() + (double) SEPARATOR_WIDTH * widths.length;
    int cellWidth = maxWidth + SEPARATOR_WIDTH;
    if (cellWidth * 3L + indentation >= options.breakLength()
        || (totalWidth / cellWidth <= 5 && maxWidth > 6)) {
      return 1;
    }
    double biasedCellWidth =
        Math.max(cellWidth - 3 - Math.sqrt(cellWidth - totalWidth / entryCount), 1);
    long squareColumnCount =
        Math.round(
            Math.sqrt(CHARACTER_ASPECT_RATIO * biasedCellWidth * widths.length) / biasedCellWidth);
    int maxFittingColumnCount = (options.breakLength() - indentation) / cellWidth;
    return (int)
        Math.min(
            Math.min(squareColumnCount, maxFittingColumnCount),
            Math.min(options.compact() * 4L, MAX_COLUMNS));
  }
}
