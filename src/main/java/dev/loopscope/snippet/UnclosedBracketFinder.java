package dev.loopscope.snippet;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Finds the bracket that most likely lacks its closing bracket. A parser pairs each closing bracket
 * with the innermost open one and fails only at the end, whereas indentation shows the intended
 * pairs.
 */
final class UnclosedBracketFinder {
  private static final String OPENERS = "([{";
  private static final String CLOSERS = ")]}";
  private static final int TAB_WIDTH = 4;
  private static final Pattern CASE_LABEL_PATTERN = Pattern.compile("(?:case|default)\\b");
  private static final Pattern FOR_KEYWORD_PATTERN = Pattern.compile("\\bfor\\s*+$");

  /**
   * An opening bracket with no closing bracket.
   *
   * @param lastContentOffset the offset of the last token that appears to be inside it
   */
  record UnclosedBracket(int offset, char closer, int lastContentOffset) {}

  private static final class OpenBracket {
    final int offset;
    final int kind;

    /** The indentation of the line on which its construct starts. */
    final int indentation;

    boolean hasIndentedContent;

    OpenBracket(int offset, int kind, int indentation) {
      this.offset = offset;
      this.kind = kind;
      this.indentation = indentation;
    }
  }

  private final String source;
  private final String maskedSource;
  private final Deque<OpenBracket> openBrackets = new ArrayDeque<>();

  /** The number of missing closing brackets of each kind. */
  private final int[] missingCounts = new int[OPENERS.length()];

  private int indentation;

  /** {@code maskedSource} is {@code source} with everything but code replaced by spaces. */
  UnclosedBracketFinder(String source, String maskedSource) {
    this.source = source;
    this.maskedSource = maskedSource;
  }

  /** Returns empty if no closing bracket is missing, or if one is superfluous. */
  Optional<UnclosedBracket> findBracket() {
    for (int kind = 0; kind < missingCounts.length; kind++) {
      missingCounts[kind] =
          countCharacter(OPENERS.charAt(kind)) - countCharacter(CLOSERS.charAt(kind));
      if (missingCounts[kind] < 0) {
        return Optional.empty();
      }
    }
    int lastTokenOffset = 0;
    boolean isLineStart = true;
    for (int offset = 0; offset < maskedSource.length(); offset++) {
      char character = maskedSource.charAt(offset);
      if (Character.isWhitespace(character)) {
        isLineStart |= character == '\n';
        continue;
      }
      OpenBracket innermost = openBrackets.peek();
      if (isLineStart) {
        indentation = measureIndentation(offset);
      }
      if (innermost != null
          && missingCounts[innermost.kind] > 0
          && ((isLineStart && isOutdented(innermost, offset))
              || isInvalidIn(innermost, character))) {
        return createResult(innermost, lastTokenOffset);
      }
      if (OPENERS.indexOf(character) >= 0) {
        openBrackets.push(new OpenBracket(offset, OPENERS.indexOf(character), indentation));
      } else if (CLOSERS.indexOf(character) >= 0 && innermost != null) {
        indentation = Math.min(indentation, openBrackets.pop().indentation);
      }
      isLineStart = false;
      lastTokenOffset = offset;
    }
    return openBrackets.isEmpty()
        ? Optional.empty()
        : createResult(openBrackets.getFirst(), lastTokenOffset);
  }

  private static Optional<UnclosedBracket> createResult(
      OpenBracket bracket, int lastContentOffset) {
    return Optional.of(
        new UnclosedBracket(bracket.offset, CLOSERS.charAt(bracket.kind), lastContentOffset));
  }

  private int countCharacter(char character) {
    return (int) maskedSource.chars().filter(candidate -> candidate == character).count();
  }

  /**
   * Returns the indentation of the line of {@code offset}; inside a multi-line literal, the current
   * one.
   */
  private int measureIndentation(int offset) {
    int lineStart = source.lastIndexOf('\n', offset) + 1;
    if (source.substring(lineStart, offset).chars().filter(character -> character == '`').count()
            % 2
        == 1) {
      return Math.max(
          indentation, openBrackets.isEmpty() ? 0 : openBrackets.getFirst().indentation + 1);
    }
    int width = 0;
    for (int i = lineStart; Character.isWhitespace(source.charAt(i)); i++) {
      width += source.charAt(i) == '\t' ? TAB_WIDTH : 1;
    }
    return width;
  }

  /**
   * Returns whether the line whose first token is at {@code offset} appears to be outside {@code
   * bracket}.
   */
  private boolean isOutdented(OpenBracket bracket, int offset) {
    if (indentation != bracket.indentation) {
      bracket.hasIndentedContent |= indentation > bracket.indentation;
      return indentation < bracket.indentation;
    }
    boolean isBrace = OPENERS.charAt(bracket.kind) == '{';
    boolean hasContentOnFirstLine =
        !maskedSource
            .substring(
                bracket.offset + 1, Math.min(offset, maskedSource.indexOf('\n', bracket.offset)))
            .isBlank();
    // The content of a block in code with no indentation is not outdented.
    return (bracket.hasIndentedContent
            || (!isBrace && !followsComma(offset))
            || (isBrace && hasContentOnFirstLine))
        && ".)]}".indexOf(maskedSource.charAt(offset)) < 0
        && !CASE_LABEL_PATTERN
            .matcher(maskedSource)
            .region(offset, maskedSource.length())
            .lookingAt();
  }

  private boolean followsComma(int offset) {
    int previousOffset = offset - 1;
    while (Character.isWhitespace(source.charAt(previousOffset))) {
      previousOffset--;
    }
    return ",([".indexOf(source.charAt(previousOffset)) >= 0;
  }

  /** Returns whether {@code character} cannot occur directly inside {@code bracket}. */
  private boolean isInvalidIn(OpenBracket bracket, char character) {
    if (character == ';') {
      return OPENERS.charAt(bracket.kind) != '{'
          && !FOR_KEYWORD_PATTERN
              .matcher(maskedSource)
              .region(Math.max(0, bracket.offset - 16), bracket.offset)
              .find();
    }
    return CLOSERS.indexOf(character) >= 0 && CLOSERS.indexOf(character) != bracket.kind;
  }
}
