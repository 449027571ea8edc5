package dev.loopscope.snippet;

import dev.loopscope.snippet.SourceScanner.Kind;
import dev.loopscope.snippet.SourceScanner.Segment;
import java.util.List;

/** Adds generated code to a source without moving the lines of its script. */
public final class CodeAppender {
  private CodeAppender() {}

  /**
   * Returns {@code source} with {@code code} at the end of the script that contains {@code offset}:
   * before the tag or Markdown fence that closes it. In HTML, code for an event handler attribute
   * gets a script element of its own.
   */
  public static String appendCode(String source, int offset, String code) {
    List<Segment> segments = SourceScanner.scanSegments(source);
    int position = Math.min(offset, source.length() - 1);
    if (SourceScanner.isHtml(source)
        && SourceScanner.findSegment(segments, position).kind() != Kind.CODE) {
      return source.stripTrailing() + "\n<script>\n" + code + "\n</script>\n";
    }
    int codeStart =
        segments.stream()
            .filter(segment -> segment.kind() == Kind.CODE && segment.end() > position)
            .filter(segment -> !source.substring(segment.start(), segment.end()).isBlank())
            .mapToInt(Segment::start)
            .findFirst()
            .orElse(source.length());
    int scriptEnd =
        segments.stream()
            .filter(segment -> segment.start() > codeStart)
            .filter(segment -> segment.kind() == Kind.MARKUP || segment.kind() == Kind.WRAPPER)
            .mapToInt(Segment::start)
            .findFirst()
            .orElse(source.length());
    return source.substring(0, scriptEnd).stripTrailing()
        + "\n\n"
        + code
        + "\n"
        + source.substring(scriptEnd);
  }
}
