package dev.loopscope.engine.inspect;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.IntPredicate;

/** Joins an object's entries on one line or on several, by Node's rules. */
record EntryLineLayout(InspectOptions options, int indentation) {
  private static final int MIN_GROUPED_ENTRIES = 7;
  private static final int LINE_WIDTH_MARGIN = 10;

  /**
   * Joins {@code entries} inside the delimiters of {@code format}.
   *
   * @param nestedLevelCount the depth of the most recently expanded object relative to this object
   */
  String joinEntries(ObjectFormat format, String base, List<String> entries, int nestedLevelCount) {
    if (options.compact() == InspectOptions.COMPACT_TRUE) {
      return joinEntriesCompactly(format, base, entries);
    }
    IntPredicate isNumber = format.isNumber();
    boolean usesGrid =
        isNumber != null && options.compact() > 0 && entries.size() >= MIN_GROUPED_ENTRIES;
    List<String> rows =
        usesGrid
            ? ArrayColumnLayout.groupElements(
                entries, requireNonNull(isNumber), options, indentation)
            : entries;
    String opening = (base.isEmpty() ? "" : base + " ") + format.openDelimiter();
    int startColumn =
        rows.size()
            + indentation
            + format.openDelimiter().length()
            + base.length()
            + LINE_WIDTH_MARGIN;
    if (options.compact() > 0
        && nestedLevelCount < options.compact()
        && rows.size() == entries.size()
        && fitsOnOneLine(rows, startColumn, base)) {
      String line = String.join(", ", rows);
      if (!line.contains("\n")) {
        return opening + " " + line + " " + format.closeDelimiter();
      }
    }
    String newline = "\n" + " ".repeat(indentation);
    return opening
        + newline
        + "  "
        + String.join("," + newline + "  ", rows)
        + newline
        + format.closeDelimiter();
  }

  private String joinEntriesCompactly(ObjectFormat format, String base, List<String> entries) {
    String opening = format.openDelimiter() + (base.isEmpty() ? "" : " " + base);
    if (fitsOnOneLine(entries, 0, base)) {
      return opening + " " + String.join(", ", entries) + " " + format.closeDelimiter();
    }
    String newline = "\n" + " ".repeat(indentation + 2);
    return opening
        + (opening.length() == 1 ? " " : newline)
        + String.join("," + newline, entries)
        + " "
        + format.closeDelimiter();
  }

  private boolean fitsOnOneLine(List<String> entries, int startColumn, String base) {
    long length = (long) entries.size() + startColumn;
    for (String entry : entries) {
      length += AnsiStyle.stripEscapeSequences(entry).length();
    }
    return length <= options.breakLength() && !base.contains("\n");
  }
}
