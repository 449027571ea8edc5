package dev.loopscope.host.node.core;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Edits to the files of one bundled package, applied as they load.
 *
 * <p>In the patch text, a line {@code === PATH} selects a file, and blank lines separate its hunks.
 * As in a unified diff, a line of a hunk starts with {@code -} (removed), {@code +} (added) or a
 * space (context), and a line that starts with {@code #} is a comment. Indentation, blank lines and
 * comment lines of the source are ignored. Each hunk must match exactly once.
 */
record PackagePatch(String patchText) {
  private static final String FILE_HEADER_PREFIX = "=== ";

  /** Returns {@code source} with the hunks of the file at {@code path} applied. */
  String applyHunks(String path, String source) {
    List<String> sectionLines =
        patchText
            .lines()
            .dropWhile(line -> !line.equals(FILE_HEADER_PREFIX + path))
            .skip(1)
            .takeWhile(line -> !line.startsWith(FILE_HEADER_PREFIX))
            .filter(line -> !line.startsWith("#"))
            .toList();
    if (sectionLines.isEmpty()) {
      return source;
    }
    var sourceLines =
        new ArrayList<>(
            source
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("//"))
                .toList());
    for (String hunk : String.join("\n", sectionLines).split("\n\n+", -1)) {
      if (!hunk.isBlank()) {
        applyHunk(path, hunk, sourceLines);
      }
    }
    return String.join("\n", sourceLines);
  }

  private static void applyHunk(String path, String hunk, List<String> sourceLines) {
    List<String> oldLines = getLinesExcluding(hunk, "+");
    int index = Collections.indexOfSubList(sourceLines, oldLines);
    if (index < 0 || index != Collections.lastIndexOfSubList(sourceLines, oldLines)) {
      throw new IllegalStateException("Hunk does not match exactly once in " + path + ":\n" + hunk);
    }
    sourceLines.subList(index, index + oldLines.size()).clear();
    sourceLines.addAll(index, getLinesExcluding(hunk, "-"));
  }

  private static List<String> getLinesExcluding(String hunk, String excludedPrefix) {
    return hunk.lines()
        .filter(line -> !line.isEmpty() && !line.startsWith(excludedPrefix))
        .map(line -> line.substring(1).strip())
        .toList();
  }
}
