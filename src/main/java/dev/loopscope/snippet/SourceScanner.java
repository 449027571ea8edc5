package dev.loopscope.snippet;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Splits a snippet into code, literal, comment and markup segments. The source may not be
 * syntactically valid yet, so the scanner accepts any input, and an unterminated string ends at the
 * end of its line. The only decision that needs a parser is whether a slash starts a regular
 * expression.
 */
public final class SourceScanner {
  /** The lexical category of a segment. */
  public enum Kind {
    CODE,
    /** A JavaScript, HTML or CSS comment. */
    COMMENT,
    /**
     * A string literal, a regular expression literal, template literal text, or an attribute value.
     */
    LITERAL,
    /** The text content of an HTML document. */
    TEXT,
    /** The tags, styles and indentation of an HTML document. */
    MARKUP,
    /** A Markdown fence or a shebang. */
    WRAPPER
  }

  public record Segment(Kind kind, int start, int end) {}

  /** The previous token after a literal or a property name. */
  private static final String OPERAND = "0";

  /** The previous token after the parenthesis that closes a statement's condition. */
  private static final String CONDITION_END = "if)";

  private static final String BLANK_REGEX = "[\\h\\p{Cf}]";
  private static final String LANGUAGE_REGEX =
      "(?i:(?:java|type)script|[cm]?[jt]sx?|node(?:js)?|html)\\b";
  private static final String FENCE_REGEX =
      "`{3,}+_*+(?:LANGUAGE[^`\\r\\n]*+(?!`)|[\\w+#-]*+(?=_*+$))?|~{3,}+_*+(?:LANGUAGE)?(?=_*+$)"
          .replace("_", BLANK_REGEX)
          .replace("LANGUAGE", LANGUAGE_REGEX);

  private static final Pattern WRAPPER_PATTERN =
      Pattern.compile(FENCE_REGEX + "|#!.*+", Pattern.MULTILINE);

  /** Matches the blanks, fences and line comments that may precede the first tag of a document. */
  private static final Pattern HTML_PROLOG_PATTERN =
      Pattern.compile(
          "(?:[\\s\\h\\p{Cf}]++|//.*+|" + FENCE_REGEX + ")*+(?=<[!a-zA-Z])", Pattern.MULTILINE);

  private static final Pattern COMMENT_PATTERN =
      Pattern.compile("(?://|<!--)[^\\n\\r\\u2028\\u2029]*+|(?s:/\\*.*?(?:\\*/|\\z))");
  private static final Pattern STRING_PATTERN =
      Pattern.compile(
          "\"(?:[^\"\\\\\\r\\n]++|\\\\\\r?(?s:.))*+\"?|'(?:[^'\\\\\\r\\n]++|\\\\\\r?(?s:.))*+'?");
  private static final Pattern REGEX_LITERAL_PATTERN =
      Pattern.compile("/(?:[^/\\\\\\[\\r\\n]++|\\\\.|\\[(?:[^]\\\\\\r\\n]++|\\\\.)*+]?)++/?");
  private static final Pattern TEMPLATE_TEXT_PATTERN =
      Pattern.compile("(?s).(?:[^`\\\\$]++|\\\\.|\\$(?!\\{))*+(?:`|\\$\\{)?");

  /** Matches the slash of a JSX tag, with the character before it. */
  private static final Pattern JSX_SLASH_PATTERN = Pattern.compile("</[\\w.:-]*+>|[\\s}]/>");

  private static final Pattern WORD_PATTERN = Pattern.compile("[\\p{L}\\p{N}_$]++|\\+\\+|--");
  private static final Set<String> KEYWORDS_BEFORE_EXPRESSION =
      Set.of(
          "return typeof instanceof in of new delete void throw case do else yield await default extends"
              .split(" "));
  private static final Set<String> KEYWORDS_BEFORE_CONDITION = Set.of("if", "while", "for", "with");

  private static final Pattern HTML_TOKEN_PATTERN =
      Pattern.compile(
          "(?<fence>"
              + FENCE_REGEX
              + ")|^"
              + BLANK_REGEX
              + "++|(?<comment>(?s:<!--.*?(?:-->|\\z)))"
              + "|(?<style>(?is:<style\\b.*?(?:</style|\\z)))"
              + "|(?<tag><[/!]?[a-zA-Z](?:[^<>\"']++|\"[^\"]*+\"|'[^']*+')*+>?)",
          Pattern.MULTILINE);

  /** The elements whose content is text, in which nothing is a tag, a comment or a fence. */
  private static final Pattern RAW_TEXT_TAG_PATTERN =
      Pattern.compile(
          "(?i)<(textarea|title|xmp|script(?=[^>]*\\stype\\s*+=\\s*+[\"']?+text/(?!\\w*script|babel)))(?![\\w-])");

  private static final Pattern SCRIPT_TAG_PATTERN = Pattern.compile("(?i)<script[\\s>]");

  /** Matches text with none of the punctuation that precedes JSX, up to the first tag. */
  private static final Pattern LEADING_TEXT_PATTERN =
      Pattern.compile("[^<=(;{]*+(?=<[a-zA-Z][\\w-]*+[\\s/>])");

  /** The tokens after which only a parser can tell a regular expression from a division. */
  private static final Set<String> AMBIGUOUS_TOKENS =
      Set.of(")", "}", ".", "++", "--", "of", "yield", "await", CONDITION_END);

  private final String source;
  private final Matcher matcher;
  private final List<Segment> segments = new ArrayList<>();

  /** The end offset of each script that has an ambiguous slash, by its start offset. */
  private final Map<Integer, Integer> ambiguousScripts = new HashMap<>();

  /** The relative offsets of the regular expressions in each parsed script, by its start offset. */
  private final Map<Integer, Set<Integer>> regexOffsetsByScript = new HashMap<>();

  private int offset;

  private SourceScanner(String source) {
    this.source = source;
    matcher = WORD_PATTERN.matcher(source).useAnchoringBounds(false);
  }

  /** Returns whether {@code source} is HTML rather than JavaScript, judging by its text alone. */
  public static boolean isHtml(String source) {
    return startsWithMarkup(source) || hasMarkupAfterText(source);
  }

  public static boolean startsWithMarkup(String source) {
    return HTML_PROLOG_PATTERN.matcher(source).lookingAt();
  }

  /**
   * Returns whether {@code source} has an end tag, and outside JavaScript's literals and comments,
   * either a {@code script} tag or a tag that only plain text precedes.
   */
  public static boolean hasMarkupAfterText(String source) {
    if (!source.contains("</")) {
      return false;
    }
    List<Integer> tagOffsets = new ArrayList<>();
    Matcher leadingText = LEADING_TEXT_PATTERN.matcher(source);
    if (leadingText.lookingAt()) {
      tagOffsets.add(leadingText.end());
    }
    SCRIPT_TAG_PATTERN.matcher(source).results().forEach(tag -> tagOffsets.add(tag.start()));
    if (tagOffsets.isEmpty()) {
      return false;
    }
    List<Segment> segments = new SourceScanner(source).scanSource(false);
    return tagOffsets.stream()
        .anyMatch(tagOffset -> findSegment(segments, tagOffset).kind() == Kind.CODE);
  }

  /** Returns the segments that cover {@code source}, in source order, without using a parser. */
  public static List<Segment> scanSegments(String source) {
    return new SourceScanner(source).scanSource(isHtml(source));
  }

  /**
   * Returns the segments that cover {@code source}, in source order.
   *
   * @param regexFinder returns the offsets of the regular expression literals in a script, or empty
   *     if it does not parse. It is called only for a script with an ambiguous slash.
   */
  public static List<Segment> scanSegments(
      String source, boolean isHtml, Function<String, Optional<Set<Integer>>> regexFinder) {
    var scanner = new SourceScanner(source);
    List<Segment> segments = scanner.scanSource(isHtml);
    if (scanner.ambiguousScripts.isEmpty()) {
      return segments;
    }
    String normalizedSource = PasteNormalizer.normalizeSource(source, segments);
    var exactScanner = new SourceScanner(source);
    scanner.ambiguousScripts.forEach(
        (start, end) ->
            regexFinder
                .apply(normalizedSource.substring(start, end))
                .ifPresent(offsets -> exactScanner.regexOffsetsByScript.put(start, offsets)));
    return exactScanner.scanSource(isHtml);
  }

  /** Returns the element of {@code segments} that contains {@code offset}. */
  public static Segment findSegment(List<Segment> segments, int offset) {
    int index =
        Collections.binarySearch(
            segments,
            new Segment(Kind.CODE, offset, offset),
            Comparator.comparingInt(Segment::start));
    return segments.get(index >= 0 ? index : -index - 2);
  }

  private List<Segment> scanSource(boolean isHtml) {
    if (isHtml) {
      Matcher prologMatcher = HTML_PROLOG_PATTERN.matcher(source);
      scanScript(prologMatcher.lookingAt() ? prologMatcher.end() : 0);
      scanHtml();
    } else {
      scanScript(source.length());
    }
    return segments;
  }

  private void scanHtml() {
    boolean isFenced = segments.stream().anyMatch(segment -> segment.kind() == Kind.WRAPPER);
    int contentEnd = source.stripTrailing().length();
    Matcher tokenMatcher = HTML_TOKEN_PATTERN.matcher(source);
    while (offset < source.length() && tokenMatcher.find(offset)) {
      addSegment(Kind.TEXT, tokenMatcher.start());
      if (tokenMatcher.start("tag") >= 0) {
        scanTag(tokenMatcher.end());
      } else if (tokenMatcher.start("style") >= 0) {
        scanStyle(tokenMatcher.end());
      } else if (tokenMatcher.start("comment") >= 0) {
        addSegment(Kind.COMMENT, tokenMatcher.end());
      } else if (tokenMatcher.start("fence") >= 0) {
        // A fence within a document that no fence opens is content.
        isFenced |= offset == 0 || tokenMatcher.end() >= contentEnd;
        addSegment(isFenced ? Kind.WRAPPER : Kind.TEXT, tokenMatcher.end());
      } else {
        addSegment(Kind.MARKUP, tokenMatcher.end());
      }
    }
    addSegment(Kind.TEXT, source.length());
  }

  private void scanTag(int endOffset) {
    boolean isScriptTag = source.regionMatches(true, offset, "<script", 0, "<script".length());
    Matcher rawTextTag = RAW_TEXT_TAG_PATTERN.matcher(source).region(offset, endOffset);
    while (offset < endOffset) {
      if (!tryConsume(STRING_PATTERN, Kind.LITERAL, endOffset)) {
        addSegment(Kind.MARKUP, offset + 1);
      }
    }
    if (rawTextTag.lookingAt()) {
      addSegment(Kind.LITERAL, findEndTag(rawTextTag.group(1)));
    } else if (isScriptTag) {
      scanScript(findEndTag("script"));
    }
  }

  /** Returns the offset of the next end tag of {@code tagName}, or the length of the source. */
  private int findEndTag(String tagName) {
    int tagOffset = source.indexOf("</", offset);
    while (tagOffset >= 0
        && !source.regionMatches(true, tagOffset + 2, tagName, 0, tagName.length())) {
      tagOffset = source.indexOf("</", tagOffset + 2);
    }
    return tagOffset < 0 ? source.length() : tagOffset;
  }

  private void scanStyle(int endOffset) {
    while (offset < endOffset) {
      if (source.startsWith("/*", offset)) {
        tryConsume(COMMENT_PATTERN, Kind.COMMENT, endOffset);
      } else if (!tryConsume(STRING_PATTERN, Kind.MARKUP, endOffset)) {
        addSegment(Kind.MARKUP, offset + 1);
      }
    }
  }

  private void scanScript(int endOffset) {
    var bracketStack = new ArrayDeque<String>(); // Holds the token that precedes each open bracket.
    String previousToken = ";";
    int scriptStart = offset;
    while (offset < endOffset) {
      char character = source.charAt(offset);
      int startOffset = offset;
      if (tryConsume(COMMENT_PATTERN, Kind.COMMENT, endOffset)
          || tryConsume(WRAPPER_PATTERN, Kind.WRAPPER, endOffset)) {
        continue;
      }
      if (PasteNormalizer.isBlank(character)) {
        addSegment(Kind.CODE, offset + 1);
      } else if (character == '`' || (character == '}' && "${".equals(bracketStack.peek()))) {
        previousToken = scanTemplateText(bracketStack, endOffset);
      } else if (tryConsume(STRING_PATTERN, Kind.LITERAL, endOffset)
          || (character == '/'
              && isRegexStart(previousToken, scriptStart, endOffset)
              && tryConsume(REGEX_LITERAL_PATTERN, Kind.LITERAL, endOffset))) {
        previousToken = OPERAND;
      } else if (tryConsume(WORD_PATTERN, Kind.CODE, endOffset)) {
        previousToken =
            previousToken.equals(".") && !source.startsWith("...", startOffset - 3)
                ? OPERAND
                : source.substring(startOffset, offset);
      } else {
        addSegment(Kind.CODE, offset + 1);
        previousToken = processPunctuator(character, previousToken, bracketStack);
      }
    }
  }

  /**
   * Consumes template literal text from a backtick or the end of a substitution to the closing
   * backtick or the next substitution.
   */
  private String scanTemplateText(Deque<String> bracketStack, int endOffset) {
    if (source.charAt(offset) == '}') {
      bracketStack.pop();
    }
    tryConsume(TEMPLATE_TEXT_PATTERN, Kind.LITERAL, endOffset);
    if (source.startsWith("${", offset - 2)) {
      bracketStack.push("${");
      return "(";
    }
    return OPERAND;
  }

  private static String processPunctuator(
      char character, String previousToken, Deque<String> bracketStack) {
    if (character == '(' || character == '{') {
      bracketStack.push(previousToken);
    } else if ((character == ')' || character == '}')
        && !bracketStack.isEmpty()
        && KEYWORDS_BEFORE_CONDITION.contains(bracketStack.pop())) {
      return CONDITION_END;
    }
    return String.valueOf(character);
  }

  /** Returns whether the slash at {@code offset} starts a regular expression and not a division. */
  private boolean isRegexStart(String previousToken, int scriptStart, int scriptEnd) {
    Set<Integer> regexOffsets = regexOffsetsByScript.get(scriptStart);
    if (regexOffsets != null) {
      return regexOffsets.contains(offset - scriptStart);
    }
    if (AMBIGUOUS_TOKENS.contains(previousToken)) {
      ambiguousScripts.put(scriptStart, scriptEnd);
    }
    if (matcher.usePattern(JSX_SLASH_PATTERN).region(Math.max(0, offset - 1), scriptEnd).lookingAt()
        && "<}".contains(previousToken)) {
      return false;
    }
    return previousToken.length() == 1
        ? "(,=:[!&|?{};+-*%<>~^/".contains(previousToken)
        : previousToken.equals(CONDITION_END) || KEYWORDS_BEFORE_EXPRESSION.contains(previousToken);
  }

  private boolean tryConsume(Pattern pattern, Kind kind, int endOffset) {
    boolean matched = matcher.usePattern(pattern).region(offset, endOffset).lookingAt();
    if (matched) {
      addSegment(kind, matcher.end());
    }
    return matched;
  }

  private void addSegment(Kind kind, int endOffset) {
    boolean mergesWithPrevious =
        kind != Kind.LITERAL && !segments.isEmpty() && segments.getLast().kind() == kind;
    int startOffset = mergesWithPrevious ? segments.removeLast().start() : offset;
    if (endOffset > startOffset) {
      segments.add(new Segment(kind, startOffset, endOffset));
    }
    offset = endOffset;
  }
}
