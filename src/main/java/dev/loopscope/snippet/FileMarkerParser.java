package dev.loopscope.snippet;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a text at the comments that hold only a file name, such as {@code // file: api.js}. */
final class FileMarkerParser {
  /** Each candidate scans the text before it, and a paste has few files. */
  private static final int MAX_MARKER_COUNT = 50;

  private static final String DECORATION_REGEX = "[\\h\\p{So}\\uFE0F=*#~/_\\[\\]`:—–-]*";

  private static final Pattern MARKER_PATTERN =
      Pattern.compile(
          "(?m)^(?<opener>//|/\\*|<!--)"
              + DECORATION_REGEX
              + "+(?i:(?:file(?:\\h?name)?|path|파일)(?:\\h*+\\d++)?(?:\\h*+:\\h*+|\\h++))?`?(?<path>"
              + PasteSection.PATH_REGEX
              + ")(?:\\h*+\\([^()\\n]{1,40}\\)|\\h++[-—–]\\h++[\\p{L} ]{1,30})?"
              + DECORATION_REGEX
              + "+>?\\h*+$");

  /** Matches the blank lines and separator comments at either end of a section. */
  private static final Pattern PADDING_PATTERN =
      Pattern.compile(
          "\\A(?:\\h*+(?://\\h*+[=*-]{3,}+\\h*+)?\\n)++|(?m:^//\\h*+[=*-]{3,}+)\\s*+\\z");

  private FileMarkerParser() {}

  /**
   * Returns the sections of {@code text}. The one before the first marker has no path, and {@code
   * extension}.
   */
  static List<PasteSection> parseSections(String text, String extension) {
    var sections = new ArrayList<PasteSection>();
    var header = new PasteSection("", extension, "");
    int startOffset = 0;
    Matcher marker = MARKER_PATTERN.matcher(text);
    for (int markerCount = 0; markerCount < MAX_MARKER_COUNT && marker.find(); markerCount++) {
      PasteSection nextHeader = PasteSection.of(marker.group("path"), "");
      String body = text.substring(startOffset, marker.start());
      boolean hasMatchingSyntax =
          nextHeader.isHtml()
              || !marker.group("opener").equals("<!--")
              || !text.substring(marker.end()).stripLeading().startsWith("<");
      if (hasMatchingSyntax && isComplete(header, body)) {
        addSection(sections, header, body);
        header = nextHeader;
        startOffset = marker.end();
      }
    }
    addSection(sections, header, text.substring(startOffset));
    return sections;
  }

  private static void addSection(List<PasteSection> sections, PasteSection header, String body) {
    String text = PADDING_PATTERN.matcher(body).replaceAll("").stripTrailing();
    if (header.isNamed()) {
      sections.add(new PasteSection(header.path(), header.extension(), text + "\n"));
    } else if (!text.isEmpty()) {
      sections.add(
          new PasteSection(
              "", SourceScanner.startsWithMarkup(text) ? "html" : header.extension(), text + "\n"));
    }
  }

  /**
   * Returns whether a file can end after {@code body}: it leaves no literal, comment, bracket or
   * page open.
   */
  private static boolean isComplete(PasteSection header, String body) {
    if (header.isNamed() && !header.isScript() && !header.isHtml()) {
      return true;
    }
    String probe = body + "x";
    List<SourceScanner.Segment> segments = SourceScanner.scanSegments(probe);
    if (SourceScanner.isHtml(probe)) {
      return segments.getLast().kind() == SourceScanner.Kind.TEXT
          && (header.isNamed() || !body.contains("<body") || body.contains("</body"));
    }
    int bracketDepth =
        segments.stream()
            .filter(segment -> segment.kind() == SourceScanner.Kind.CODE)
            .flatMapToInt(segment -> probe.substring(segment.start(), segment.end()).chars())
            .map(
                character ->
                    "([{".indexOf(character) >= 0 ? 1 : ")]}".indexOf(character) >= 0 ? -1 : 0)
            .sum();
    // The scanner takes the slash of a JSX end tag for a regular expression, which hides brackets.
    return segments.getLast().kind() == SourceScanner.Kind.CODE
        && (bracketDepth == 0 || body.contains("</") || body.contains("/>"));
  }
}
