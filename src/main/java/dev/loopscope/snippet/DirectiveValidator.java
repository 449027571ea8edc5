package dev.loopscope.snippet;

import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.SnippetText;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.SourcePosition;
import dev.loopscope.trace.SourceSpan;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Detects mistyped directives that would otherwise be treated as ordinary comments. */
public final class DirectiveValidator {
  private static final String DIRECTIVE_PREFIX = "loopscope";

  /** The maximum edit distance at which a word is treated as a typo. */
  private static final int MAX_EDIT_DISTANCE = 2;

  /** Matches a comment that starts with a word followed by a directive name. */
  private static final Pattern CANDIDATE_PATTERN =
      Pattern.compile(
          "(?m)(?://|/\\*++|<!--|^\\h*+\\*?)\\h*+(?<prefix>(?<word>[\\w-]{7,11}+)\\h*+(?<separator>[:;=\uFF1A]?))\\h*+"
              + "(?i:"
              + String.join("|", Directive.NAMES)
              + ")\\b");

  private DirectiveValidator() {}

  /**
   * Returns the syntax error for a mistyped directive in the normalized {@code source}, if there is
   * one.
   */
  public static Optional<RunResult> findError(String source, List<SourceScanner.Segment> segments) {
    return findUnknownName(Directive.parseAll(source, segments))
        .or(() -> findMistypedPrefix(source, segments));
  }

  private static Optional<RunResult> findUnknownName(List<Directive> directives) {
    return directives.stream()
        .filter(directive -> !Directive.NAMES.contains(directive.name()))
        .findFirst()
        .map(directive -> createSyntaxError(createSuggestion(directive.name()), directive.span()));
  }

  private static LocalizableText createSuggestion(String directiveName) {
    return Directive.NAMES.stream()
        .filter(knownName -> directiveName.startsWith(knownName.substring(0, 1)))
        .min(Comparator.comparingInt(knownName -> EditDistance.compute(directiveName, knownName)))
        .filter(
            knownName ->
                EditDistance.compute(directiveName, knownName)
                    <= Math.min(MAX_EDIT_DISTANCE, directiveName.length() / 2))
        .map(knownName -> SnippetText.DIRECTIVE_TYPO.withArguments(directiveName, knownName))
        .orElseGet(
            () ->
                SnippetText.UNKNOWN_DIRECTIVE.withArguments(
                    directiveName, String.join(", ", Directive.NAMES)));
  }

  private static Optional<RunResult> findMistypedPrefix(
      String source, List<SourceScanner.Segment> segments) {
    for (Matcher matcher = CANDIDATE_PATTERN.matcher(source); matcher.find(); ) {
      int startOffset = matcher.start("prefix");
      if (isMistyped(matcher.group("word"), matcher.group("separator"))
          && isInComment(segments, startOffset)) {
        String prefixText = matcher.group("prefix").strip();
        var span =
            new SourceSpan(
                SourcePosition.of(source, startOffset).line(),
                startOffset,
                startOffset + prefixText.length());
        return Optional.of(
            createSyntaxError(SnippetText.DIRECTIVE_PREFIX.withArguments(prefixText), span));
      }
    }
    return Optional.empty();
  }

  private static boolean isMistyped(String word, String separator) {
    if (separator.isEmpty()) {
      return word.equals(
          DIRECTIVE_PREFIX); // A capitalized word is treated as the start of a sentence.
    }
    int editDistance = EditDistance.compute(word.toLowerCase(Locale.ROOT), DIRECTIVE_PREFIX);
    return editDistance <= MAX_EDIT_DISTANCE && (editDistance > 0 || !separator.equals(":"));
  }

  private static boolean isInComment(List<SourceScanner.Segment> segments, int offset) {
    SourceScanner.Kind kind = SourceScanner.findSegment(segments, offset).kind();
    return kind == SourceScanner.Kind.COMMENT || kind == SourceScanner.Kind.MARKUP;
  }

  private static RunResult createSyntaxError(LocalizableText message, SourceSpan span) {
    return RunResult.of(RunResult.Outcome.SYNTAX_ERROR, message, span);
  }
}
