package dev.loopscope.snippet;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.loopscope.snippet.SourceScanner.Segment;
import dev.loopscope.trace.SourceSpan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A setting embedded in a comment, such as {@code // loopscope: host node}.
 *
 * @param name the first word, in lower case
 * @param argument the text after {@code name}
 * @param span the span of the comment, or of the directive's line in a multi-line comment
 */
public record Directive(String name, String argument, SourceSpan span) {
  /** All valid directive names. */
  public static final List<String> NAMES =
      List.of(
          "host",
          "flip",
          "seed",
          "answer",
          "file",
          "env",
          "fetch",
          "fail",
          "request",
          "socket",
          "position",
          "click",
          "type",
          "key",
          "mouse",
          "scroll",
          "resize",
          "element");

  private static final Pattern HEADER_PATTERN =
      Pattern.compile("(?im)(?://|/\\*++|<!--|^\\h*+\\*?+)\\h*+loopscope\\h*+:\\h*+(\\w*+)\\h*+");

  private static final Pattern LINE_REMAINDER_PATTERN = Pattern.compile(".*+");
  private static final Pattern COMMENT_END_PATTERN = Pattern.compile("\\*/|-->");

  private static final ObjectMapper JSON_MAPPER = new ObjectMapper();

  /**
   * Returns the directives of {@code source} in source order, including those with unknown names.
   */
  public static List<Directive> parseAll(String source) {
    // Most snippets have no match and skip the scan.
    return HEADER_PATTERN.matcher(source).find()
        ? parseAll(source, SourceScanner.scanSegments(source))
        : List.of();
  }

  /** Returns the directives of {@code source}, which consists of {@code segments}. */
  public static List<Directive> parseAll(String source, List<Segment> segments) {
    var directives = new ArrayList<Directive>();
    int line = 1;
    int countedOffset = 0;
    int searchOffset = 0;
    for (Matcher header = HEADER_PATTERN.matcher(source); header.find(searchOffset); ) {
      searchOffset = header.end();
      int start = header.start();
      if (isDirective(source, start, SourceScanner.findSegment(segments, start))) {
        for (; countedOffset < start; countedOffset++) {
          line += source.charAt(countedOffset) == '\n' ? 1 : 0;
        }
        Matcher remainder =
            LINE_REMAINDER_PATTERN.matcher(source).region(header.end(), source.length());
        String lineRemainder = remainder.lookingAt() ? remainder.group() : "";
        directives.add(parseLine(header, lineRemainder, line));
        searchOffset += lineRemainder.length();
      }
    }
    return directives;
  }

  /** Parses a directive whose argument ends at the first comment terminator that is not quoted. */
  private static Directive parseLine(Matcher header, String lineRemainder, int line) {
    Matcher commentEnd = COMMENT_END_PATTERN.matcher(lineRemainder);
    boolean hasCommentEnd = commentEnd.find(lineRemainder.lastIndexOf('"') + 1);
    String argument =
        (hasCommentEnd ? lineRemainder.substring(0, commentEnd.start()) : lineRemainder)
            .stripTrailing();
    int end = header.end() + (hasCommentEnd ? commentEnd.end() : argument.length());
    return new Directive(
        header.group(1).toLowerCase(Locale.ROOT),
        argument,
        new SourceSpan(line, header.start(), end));
  }

  /**
   * Returns whether the match at offset {@code start}, which is in {@code segment}, is a directive.
   * Outside literals, a comment opener of either language is accepted, such as {@code //} in HTML
   * text. A match that directly follows a quote in the same segment is only a quotation.
   */
  private static boolean isDirective(String source, int start, Segment segment) {
    if (start > segment.start() && "'\"`".indexOf(source.charAt(start - 1)) >= 0) {
      return false;
    }
    boolean hasCommentOpener = source.charAt(start) == '/' || source.charAt(start) == '<';
    return segment.kind() == SourceScanner.Kind.COMMENT
        || (hasCommentOpener && segment.kind() != SourceScanner.Kind.LITERAL);
  }

  /**
   * Returns {@code source} with {@code directive} appended, which preserves existing line numbers.
   */
  public static String appendTo(String source, String directive) {
    String comment =
        SourceScanner.isHtml(source)
            ? "<!-- loopscope: " + directive + " -->"
            : "// loopscope: " + directive;
    return source + (source.isEmpty() || source.endsWith("\n") ? "" : "\n") + comment + "\n";
  }

  /** Returns {@code source} without the directives that match {@code filter}. */
  public static String removeMatching(String source, Predicate<Directive> filter) {
    var result = new StringBuilder(source);
    for (Directive directive : parseAll(source).reversed()) {
      if (filter.test(directive)) {
        int start = directive.span.start();
        int end = directive.span.end();
        boolean isWholeLine =
            (start == 0 || source.charAt(start - 1) == '\n') && source.startsWith("\n", end);
        result.delete(start, isWholeLine ? end + 1 : end);
      }
    }
    return result.toString();
  }

  /**
   * Returns {@code source} with the {@code flip} directive for {@code raceNumber} added or removed.
   */
  public static String toggleFlip(String source, int raceNumber) {
    String withoutFlip =
        removeMatching(
            source,
            directive ->
                directive.name.equals("flip") && directive.argument.equals("" + raceNumber));
    return withoutFlip.equals(source) ? appendTo(source, "flip " + raceNumber) : withoutFlip;
  }

  /** Encodes {@code text} as a JSON string that cannot terminate the enclosing comment. */
  public static String quoteArgument(String text) {
    return JSON_MAPPER.valueToTree(text).toString().replace("-->", "--\\u003e");
  }

  /** Decodes a quoted {@code argument}. Returns an unquoted or malformed one unchanged. */
  public static String unquoteArgument(String argument) {
    try {
      return argument.startsWith("\"") ? JSON_MAPPER.readValue(argument, String.class) : argument;
    } catch (IOException e) {
      return argument;
    }
  }
}
