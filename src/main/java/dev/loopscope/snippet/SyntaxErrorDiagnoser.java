package dev.loopscope.snippet;

import dev.loopscope.snippet.SourceScanner.Segment;
import dev.loopscope.text.SnippetText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.SourcePosition;
import dev.loopscope.trace.SourceSpan;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Searches near a syntax error for copy-and-paste artifacts, the syntax of another language and
 * unclosed brackets.
 */
final class SyntaxErrorDiagnoser {
  /** The maximum search distance from the error, which keeps the search fast in a minified file. */
  private static final int SEARCH_RADIUS_CHARS = 200;

  private static final String CURLY_QUOTES = "‘’‚‛“”„‟´′″＂＇";
  private static final Map<String, String> ASCII_BY_HOMOGLYPH =
      Map.ofEntries(
          Map.entry("–", "-"),
          Map.entry("—", "--"),
          Map.entry("−", "-"),
          Map.entry("‐", "-"),
          Map.entry("‑", "-"),
          Map.entry("×", "*"),
          Map.entry("÷", "/"),
          Map.entry("⇒", "=>"),
          Map.entry("≤", "<="),
          Map.entry("≥", ">="),
          Map.entry("≠", "!="),
          Map.entry("₩", "`"));

  private static final Pattern CURLY_QUOTE_PATTERN = Pattern.compile("[" + CURLY_QUOTES + "]");
  private static final Pattern NON_ASCII_SYMBOL_PATTERN =
      Pattern.compile("[^\\p{ASCII}\\p{L}\\p{N}]");
  private static final Pattern HTML_ENTITY_PATTERN =
      Pattern.compile("&(?:lt|gt|amp|quot|apos|nbsp|#x?\\w+);");
  private static final Pattern LINE_NUMBER_PATTERN = Pattern.compile("(?m)^ *+(\\d{1,6})(?!\\d)");
  private static final Pattern SINGLE_LINE_NUMBER_PATTERN =
      Pattern.compile("^\\h*+\\d++[.:|)]?(?=\\h++[a-zA-Z])");
  private static final Pattern PROMPT_PATTERN =
      Pattern.compile("^\\h*+(?:>{1,3}(?= )|\\$(?= node\\b))");
  private static final Pattern JSX_TAG_PATTERN =
      Pattern.compile("<(?:>|[A-Za-z][\\w.-]*+(?=[\\s/>]|$)>?)");

  /** Matches the errors for an unterminated literal, which can swallow a closing bracket. */
  private static final Pattern LITERAL_ERROR_PATTERN =
      Pattern.compile("Invalid or unexpected token|Invalid regular expression|Unterminated");

  private static final String TYPE_NAME_REGEX =
      "(?:(?:string|number|boolean|void|any|unknown|never|object|bigint|symbol|typeof|keyof"
          + "|readonly)\\b|[A-Z]\\w*+)";
  private static final Pattern TYPESCRIPT_PATTERN =
      Pattern.compile(
          String.join(
                  "|",
                  "(?<=[\\w$)\\]}])\\??\\h*+:\\h*+TYPE",
                  "\\b(?:let|const|var)\\h++[\\w$]++\\h*+:",
                  "(?<=[(,]|\\))\\h*+[\\w$]*+\\??:\\h*+(?:\\([^()]*+\\)\\h*+=>\\h*+TYPE|\\{[^:]*+:\\h*+TYPE)",
                  "\\b(?:interface|enum|namespace)\\h++[A-Z]\\w*+",
                  "\\btype\\h++(?:[A-Z]\\w*+(?=\\h*+[=<])|\\{)",
                  "\\b(?:as|satisfies|implements)\\h++(?:const\\b|TYPE)",
                  "\\b(?:public|private|protected|readonly|abstract|declare|override)\\h++[\\w$]++",
                  "(?<=[\\w$=(])\\h*+<TYPE[^;()]*?>(?=\\h*+[({]|\\h++(?:extends|implements))",
                  "(?<=[\\w$)\\]])!(?=[.;,)\\[:])")
              .replace("TYPE", TYPE_NAME_REGEX));

  private final String source;
  private final String parserMessage;
  private final List<Segment> segments;

  /** {@code source} with all non-code segments replaced by spaces. */
  private final String maskedSource;

  private final String file;
  private final int errorOffset;
  private final int searchStart;
  private final int searchEnd;

  SyntaxErrorDiagnoser(String pastedSource, SourceSpan errorSpan, String parserMessage) {
    source = PasteNormalizer.normalizeSource(pastedSource);
    this.parserMessage = parserMessage;
    segments = SourceScanner.scanSegments(source);
    maskedSource = maskNonCodeSegments();
    file = errorSpan.file();
    errorOffset = Math.clamp(errorSpan.start(), 0, source.length());
    searchStart =
        Math.max(source.lastIndexOf('\n', errorOffset - 1) + 1, errorOffset - SEARCH_RADIUS_CHARS);
    searchEnd =
        Math.min((source + '\n').indexOf('\n', errorOffset), errorOffset + SEARCH_RADIUS_CHARS);
  }

  /** {@code isJavaScriptFile} is whether the name of the file excludes TypeScript and JSX. */
  Optional<RunResult> findDiagnosis(boolean isJavaScriptFile) {
    return detectLineNumbers()
        .or(() -> detectFirstMatch(PROMPT_PATTERN, SnippetText.PROMPT))
        .or(() -> detectFirstMatch(CURLY_QUOTE_PATTERN, SnippetText.CURLY_QUOTE))
        .or(this::detectCurlyClosingQuote)
        .or(this::detectHomoglyph)
        .or(() -> detectFirstMatch(HTML_ENTITY_PATTERN, SnippetText.ENTITY))
        .or(() -> isJavaScriptFile ? detectExtendedSyntax() : Optional.empty())
        .or(this::detectUnclosedBracket);
  }

  /**
   * Returns whether some line of {@code source} resembles TypeScript or JSX, without loading a
   * parser.
   */
  static boolean mayHaveExtendedSyntax(String source) {
    return source
        .lines()
        .filter(line -> line.length() <= 2 * SEARCH_RADIUS_CHARS)
        .anyMatch(
            line ->
                TYPESCRIPT_PATTERN.matcher(line).find() || JSX_TAG_PATTERN.matcher(line).find());
  }

  /** Detects the syntax of TypeScript or JSX at the error. */
  Optional<RunResult> detectExtendedSyntax() {
    return detectAtErrorOffset(TYPESCRIPT_PATTERN, SnippetText.TYPE_SCRIPT_IN_JAVASCRIPT_FILE)
        .or(this::detectJsx);
  }

  /**
   * Detects a missing closing bracket, unless the parser failed on its opening line or before the
   * line where it belongs.
   */
  private Optional<RunResult> detectUnclosedBracket() {
    if (LITERAL_ERROR_PATTERN.matcher(parserMessage).lookingAt()) {
      return Optional.empty();
    }
    return new UnclosedBracketFinder(source, maskedSource)
        .findBracket()
        .filter(
            bracket ->
                errorOffset >= source.lastIndexOf('\n', bracket.lastContentOffset())
                    && bracket.offset() < source.lastIndexOf('\n', errorOffset - 1))
        .flatMap(
            bracket ->
                createSyntaxError(
                    bracket.offset(),
                    bracket.offset() + 1,
                    SnippetText.UNCLOSED_BRACKET,
                    parserMessage,
                    String.valueOf(bracket.closer()),
                    String.valueOf(SourcePosition.of(source, bracket.lastContentOffset()).line())));
  }

  /**
   * Detects pasted line numbers: consecutive integers at the start of most lines, or a leading
   * integer in a one-line snippet.
   */
  private Optional<RunResult> detectLineNumbers() {
    List<MatchResult> lineNumberMatches =
        LINE_NUMBER_PATTERN.matcher(source.replace('\t', ' ')).results().toList();
    long consecutiveCount =
        IntStream.range(1, lineNumberMatches.size())
            .filter(
                i ->
                    parseLineNumber(lineNumberMatches.get(i))
                        == parseLineNumber(lineNumberMatches.get(i - 1)) + 1)
            .count();
    long codeLineCount = maskedSource.lines().filter(line -> !line.isBlank()).count();
    if (consecutiveCount > 0 && 2 * (consecutiveCount + 1) > codeLineCount) {
      MatchResult firstMatch = lineNumberMatches.getFirst();
      return createSyntaxError(firstMatch.start(1), firstMatch.end(1), SnippetText.LINE_NUMBERS);
    }
    return codeLineCount == 1
        ? detectFirstMatch(SINGLE_LINE_NUMBER_PATTERN, SnippetText.LINE_NUMBERS)
        : Optional.empty();
  }

  private static int parseLineNumber(MatchResult match) {
    return Integer.parseInt(match.group(1));
  }

  /** Detects a string literal that opens with a straight quote and closes with a curly quote. */
  private Optional<RunResult> detectCurlyClosingQuote() {
    return segments.stream()
        .filter(
            segment ->
                segment.kind() == SourceScanner.Kind.LITERAL
                    && segment.start() >= searchStart
                    && segment.end() == searchEnd)
        .filter(segment -> "'\"".indexOf(source.charAt(segment.start())) >= 0)
        .filter(segment -> source.charAt(segment.start()) != source.charAt(segment.end() - 1))
        .flatMap(
            segment ->
                CURLY_QUOTE_PATTERN
                    .matcher(source)
                    .region(segment.start(), segment.end())
                    .results())
        .reduce((previousMatch, nextMatch) -> nextMatch)
        .flatMap(
            quoteMatch ->
                createSyntaxError(quoteMatch.start(), quoteMatch.end(), SnippetText.CURLY_QUOTE));
  }

  private Optional<RunResult> detectHomoglyph() {
    for (MatchResult match : findMatchesInErrorLine(NON_ASCII_SYMBOL_PATTERN).toList()) {
      String normalizedText =
          java.text.Normalizer.normalize(match.group(), java.text.Normalizer.Form.NFKC);
      String replacement = ASCII_BY_HOMOGLYPH.getOrDefault(match.group(), normalizedText);
      if (replacement.chars().allMatch(character -> character < 128)) {
        return createSyntaxError(match.start(), match.end(), SnippetText.HOMOGLYPH, replacement);
      }
    }
    return Optional.empty();
  }

  /**
   * Detects a JSX tag. The parser reports the error exactly at the tag's opening bracket, where it
   * expects an expression.
   */
  private Optional<RunResult> detectJsx() {
    return findMatchesInErrorLine(JSX_TAG_PATTERN)
        .filter(tagMatch -> tagMatch.start() == errorOffset)
        .findFirst()
        .flatMap(
            tagMatch ->
                createSyntaxError(
                    tagMatch.start(),
                    tagMatch.end(),
                    SnippetText.JSX_IN_JAVASCRIPT_FILE,
                    parserMessage));
  }

  private Optional<RunResult> detectAtErrorOffset(Pattern pattern, TextKey messageKey) {
    return findMatchesInErrorLine(pattern)
        .filter(
            match -> isAdjacentToError(match.start(), match.end()) && !wasAcceptedByParser(match))
        .findFirst()
        .flatMap(match -> createSyntaxError(match.start(), match.end(), messageKey, parserMessage));
  }

  /**
   * Returns whether {@code match} has a colon before the error. Such a colon belongs to a property
   * or a conditional expression, not to a type annotation.
   */
  private boolean wasAcceptedByParser(MatchResult match) {
    int colonIndex = match.group().indexOf(':');
    return colonIndex >= 0 && match.start() + colonIndex < errorOffset;
  }

  /**
   * Returns whether the range overlaps or adjoins the error. The parser may report the identifier
   * before the range or the token after it.
   */
  private boolean isAdjacentToError(int startOffset, int endOffset) {
    String interveningText =
        maskedSource.substring(
            Math.min(errorOffset, endOffset), Math.max(errorOffset, startOffset));
    return (startOffset <= errorOffset && errorOffset <= endOffset)
        || interveningText.matches("[\\w$\\s()<>]*");
  }

  private Optional<RunResult> detectFirstMatch(Pattern pattern, TextKey messageKey) {
    return findMatchesInErrorLine(pattern)
        .findFirst()
        .flatMap(match -> createSyntaxError(match.start(), match.end(), messageKey));
  }

  private Stream<MatchResult> findMatchesInErrorLine(Pattern pattern) {
    return pattern.matcher(maskedSource).region(searchStart, searchEnd).results();
  }

  /**
   * Creates the syntax error result for the range. The highlighted text is the first message
   * argument, followed by {@code extraArguments}.
   */
  private Optional<RunResult> createSyntaxError(
      int startOffset, int endOffset, TextKey messageKey, String... extraArguments) {
    String highlightedText = source.substring(startOffset, endOffset).stripLeading();
    var messageArguments =
        Stream.concat(Stream.of(highlightedText), Stream.of(extraArguments)).toList();
    var span =
        new SourceSpan(
            file,
            SourcePosition.of(source, endOffset).line(),
            endOffset - highlightedText.length(),
            endOffset);
    return Optional.of(
        RunResult.of(
            RunResult.Outcome.SYNTAX_ERROR,
            messageKey.withArguments(messageArguments.toArray()),
            span));
  }

  private String maskNonCodeSegments() {
    char[] chars = source.toCharArray();
    for (Segment segment : segments) {
      for (int i = segment.start();
          segment.kind() != SourceScanner.Kind.CODE && i < segment.end();
          i++) {
        chars[i] = chars[i] == '\n' ? '\n' : ' ';
      }
    }
    return new String(chars);
  }
}
