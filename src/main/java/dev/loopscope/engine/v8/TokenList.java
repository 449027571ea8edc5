package dev.loopscope.engine.v8;

import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * A range of source text as a list of tokens.
 *
 * <p>MODEL: a regular expression or a nested template literal may be tokenized incorrectly. Only
 * error message text depends on it.
 */
record TokenList(List<String> tokens) {
  private static final Pattern TOKEN_PATTERN =
      Pattern.compile(
          """
          \\s++ | //.*+ | /\\*(?s:.*?)\\*/ | (
            "(?:[^"\\\\\\n]++|\\\\(?s:.))*+" | '(?:[^'\\\\\\n]++|\\\\(?s:.))*+' | `(?:[^`\\\\]++|\\\\(?s:.))*+`
            | \\.?\\d[\\w.]*+ | \\#?[\\p{L}$_][\\p{L}\\d$_]*+
            | \\.\\.\\. | \\?\\.(?!\\d) | => | \\+\\+ | -- | [=!]==? | (?:&&|\\|\\||\\?\\?|\\*\\*|<<|>>>?|[-+*/%&|^<>])=? | (?s:.))
          """,
          Pattern.COMMENTS);

  static TokenList of(CharSequence source) {
    return new TokenList(
        TOKEN_PATTERN
            .matcher(source)
            .results()
            .map(match -> match.group(1))
            .filter(Objects::nonNull)
            .toList());
  }

  /** Returns the token at {@code index}, or an empty string if {@code index} is out of bounds. */
  String get(int index) {
    return index < 0 || index >= tokens.size() ? "" : tokens.get(index);
  }

  int size() {
    return tokens.size();
  }

  String getLast() {
    return get(size() - 1);
  }

  TokenList subList(int fromIndex, int toIndex) {
    int startIndex = Math.clamp(fromIndex, 0, size());
    return new TokenList(tokens.subList(startIndex, Math.clamp(toIndex, startIndex, size())));
  }

  TokenList subListFrom(int startIndex) {
    return subList(startIndex, size());
  }

  /**
   * Returns the index after the token at {@code index} or, for an opening bracket, after its
   * closing bracket.
   */
  int findGroupEnd(int index) {
    int depth = 0;
    int cursor = index;
    do {
      depth += getDepthDelta(get(cursor++));
    } while (depth > 0 && cursor < size());
    return cursor;
  }

  /** Returns the index of the innermost unclosed bracket before {@code index}, or -1. */
  int findOpeningBracket(int index) {
    int depth = 0;
    for (int cursor = index - 1; cursor >= 0; cursor--) {
      depth += getDepthDelta(get(cursor));
      if (depth > 0) {
        return cursor;
      }
    }
    return -1;
  }

  /** Returns the first index of {@code token} outside all brackets, or -1. */
  int findTopLevelToken(String token) {
    for (int cursor = 0; cursor < size(); cursor = findGroupEnd(cursor)) {
      if (get(cursor).equals(token)) {
        return cursor;
      }
    }
    return -1;
  }

  /**
   * Returns the property path, or else the single token, that ends immediately before {@code
   * index}.
   */
  TokenList getPathBefore(int index) {
    int startIndex = index - 1;
    while (get(startIndex - 1).equals(".")) {
      startIndex -= 2;
    }
    return subList(startIndex, index);
  }

  private static int getDepthDelta(String token) {
    return switch (token) {
      case "(", "[", "{" -> 1;
      case ")", "]", "}" -> -1;
      default -> 0;
    };
  }

  static boolean isIdentifier(String token) {
    return token.matches("#?[\\p{L}$_].*");
  }

  static boolean isNumber(String token) {
    return token.matches("\\.?\\d.*");
  }

  static boolean isString(String token) {
    return token.length() > 1 && "\"'`".indexOf(token.charAt(0)) >= 0;
  }

  static String stripQuotes(String token) {
    return token.substring(1, token.length() - 1);
  }
}
