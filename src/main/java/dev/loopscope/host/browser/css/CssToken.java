package dev.loopscope.host.browser.css;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;

/**
 * A component value: https://drafts.csswg.org/css-syntax/#component-value
 *
 * @param text the unescaped name or content, the unit of a {@code NUMERIC}, or the character of a
 *     {@code DELIMITER}. A function name and a unit are in lower case
 * @param children the content of a function or a block
 * @param source the text that the token was parsed from
 */
record CssToken(Type type, String text, double number, List<CssToken> children, String source) {
  enum Type {
    IDENTIFIER,
    FUNCTION,
    AT_KEYWORD,
    HASH,
    STRING,
    URL,
    NUMERIC,
    DELIMITER,
    WHITESPACE,
    PARENTHESES,
    BRACKETS,
    BRACES
  }

  boolean isDelimiter(char delimiter) {
    return type == Type.DELIMITER && text.charAt(0) == delimiter;
  }

  /** Returns the name of an identifier in lower case, or the empty string for any other token. */
  String getKeyword() {
    return type == Type.IDENTIFIER ? text.toLowerCase(Locale.ROOT) : "";
  }

  /** Returns the name of a function, or the empty string for any other token. */
  String getFunctionName() {
    return type == Type.FUNCTION ? text : "";
  }

  boolean hasUnit(String unit) {
    return type == Type.NUMERIC && text.equals(unit);
  }

  /** Returns whether this token or one nested in it satisfies {@code predicate}. */
  boolean containsToken(Predicate<CssToken> predicate) {
    return predicate.test(this) || containsToken(children, predicate);
  }

  static boolean containsToken(List<CssToken> tokens, Predicate<CssToken> predicate) {
    for (CssToken token : tokens) {
      if (token.containsToken(predicate)) {
        return true;
      }
    }
    return false;
  }

  static List<CssToken> removeWhitespace(List<CssToken> tokens) {
    var result = new ArrayList<>(tokens);
    result.removeIf(token -> token.type == Type.WHITESPACE);
    return result;
  }

  static List<List<CssToken>> splitAtCommas(List<CssToken> tokens) {
    var items = new ArrayList<List<CssToken>>();
    int startIndex = 0;
    for (int i = 0; i <= tokens.size(); i++) {
      if (i == tokens.size() || tokens.get(i).isDelimiter(',')) {
        items.add(tokens.subList(startIndex, i));
        startIndex = i + 1;
      }
    }
    return items;
  }

  static String joinSource(List<CssToken> tokens) {
    var source = new StringBuilder();
    tokens.forEach(token -> source.append(token.source));
    return source.toString().strip();
  }
}
