package dev.loopscope.host.browser.css;

import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;

/** The operators of attribute selectors: https://drafts.csswg.org/selectors/#attribute-selectors */
final class AttributeMatchers {
  // https://html.spec.whatwg.org/#case-sensitivity-of-selectors
  private static final Set<String> CASE_INSENSITIVE_ATTRIBUTES =
      Set.of(
          ("accept accept-charset align alink axis bgcolor charset checked clear codetype color compact declare defer dir direction disabled enctype face frame"
                  + " hreflang http-equiv lang language link media method multiple nohref noresize noshade nowrap readonly rel rev rules scope scrolling selected shape target text type valign valuetype vlink")
              .split(" ", -1));

  private AttributeMatchers() {}

  /** Throws {@link IllegalArgumentException} if {@code operator} is invalid. */
  static Predicate<String> createMatcher(
      String attributeName, String operator, String operand, boolean hasIgnoreCaseFlag) {
    boolean ignoresCase = hasIgnoreCaseFlag || CASE_INSENSITIVE_ATTRIBUTES.contains(attributeName);
    String expected = ignoresCase ? operand.toLowerCase(Locale.ROOT) : operand;
    Predicate<String> matcher =
        switch (operator) {
          case "=" -> expected::equals;
          case "~=" -> value -> containsWord(value, expected);
          case "|=" -> value -> value.equals(expected) || value.startsWith(expected + "-");
          case "^=" -> value -> !expected.isEmpty() && value.startsWith(expected);
          case "$=" -> value -> !expected.isEmpty() && value.endsWith(expected);
          case "*=" -> value -> !expected.isEmpty() && value.contains(expected);
          default -> throw new IllegalArgumentException("Invalid attribute operator: " + operator);
        };
    return ignoresCase ? value -> matcher.test(value.toLowerCase(Locale.ROOT)) : matcher;
  }

  /** Returns whether {@code word} is an item of the space-separated {@code list}. */
  static boolean containsWord(String list, String word) {
    int start = 0;
    for (int end = 0; end <= list.length(); end++) {
      if (end == list.length() || CssTokenizer.isWhitespace(list.charAt(end))) {
        if (end > start && end - start == word.length() && list.startsWith(word, start)) {
          return true;
        }
        start = end + 1;
      }
    }
    return false;
  }
}
