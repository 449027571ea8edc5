package dev.loopscope.view.code;

import java.util.ArrayList;
import java.util.List;

/** Wraps source text into rows that fit a number of monospaced columns. */
final class LineWrapper {
  static final int TAB_WIDTH = 2;
  private static final int HANGING_INDENT = 2;

  /** Most code points from this value up use a fallback font and occupy up to two columns. */
  private static final int FIRST_WIDE_CODE_POINT = 0x1100;

  private LineWrapper() {}

  /**
   * A source line, or one segment of a wrapped line. {@code lineStart}, {@code start} and {@code
   * end} are source offsets.
   *
   * @param line the 1-based line number
   * @param lineStart the offset of the line's first character
   * @param indent the number of blank columns before a continuation row
   */
  record Row(int line, int lineStart, int start, int end, int indent) {
    boolean isContinuation() {
      return start > lineStart;
    }
  }

  static List<Row> wrapLines(String source, int columnCount) {
    var rows = new ArrayList<Row>();
    int lineStart = 0;
    int lineNumber = 1;
    for (String line : source.stripTrailing().split("\n", -1)) {
      int hangingIndent = Math.min(columnCount / 2, HANGING_INDENT + getIndentWidth(line));
      int lineLength = line.stripTrailing().length();
      int start = 0;
      do {
        int indent = start == 0 ? 0 : hangingIndent;
        int end = findBreakOffset(line, start, lineLength, columnCount - indent);
        rows.add(new Row(lineNumber, lineStart, lineStart + start, lineStart + end, indent));
        start = end;
      } while (start < lineLength);
      lineStart += line.length() + 1;
      lineNumber++;
    }
    return rows;
  }

  static int getDisplayWidth(String text) {
    return text.codePoints().map(LineWrapper::getDisplayWidth).sum();
  }

  private static int getDisplayWidth(int codePoint) {
    return codePoint == '\t' ? TAB_WIDTH : codePoint >= FIRST_WIDE_CODE_POINT ? 2 : 1;
  }

  private static int getIndentWidth(String line) {
    return getDisplayWidth(line.substring(0, line.length() - line.stripLeading().length()));
  }

  /**
   * Returns the end offset of the row that begins at {@code start}. Breaks after a space, bracket
   * or separator unless that would leave most of the row empty.
   */
  private static int findBreakOffset(String line, int start, int lineLength, int columnCount) {
    int usedColumns = 0;
    int lastBreakOffset = -1;
    for (int offset = start; offset < lineLength; offset = line.offsetByCodePoints(offset, 1)) {
      usedColumns += getDisplayWidth(line.codePointAt(offset));
      if (usedColumns > columnCount && offset > start) {
        return lastBreakOffset > 0 ? lastBreakOffset : offset;
      }
      if (" (,;".indexOf(line.charAt(offset)) >= 0 && usedColumns > columnCount / 3) {
        lastBreakOffset = offset + 1;
      }
    }
    return lineLength;
  }
}
