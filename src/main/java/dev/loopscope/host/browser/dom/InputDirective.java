package dev.loopscope.host.browser.dom;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loopscope.host.browser.css.CssRect;
import dev.loopscope.host.browser.css.SelectorList;
import dev.loopscope.host.common.Snippet;
import dev.loopscope.snippet.Directive;
import dev.loopscope.trace.UnitConversions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A simulated user input, parsed from a directive.
 *
 * @param selector the selector of the target element, or the empty string for the page
 * @param detail the typed text, the key, the mouse action, the scroll offset or the viewport size
 * @param point the mouse position in viewport coordinates, if specified
 * @param timeNanos the time of the input, or empty to wait until only repeating work remains
 */
record InputDirective(
    String name, String selector, String detail, Optional<CssRect> point, OptionalLong timeNanos) {
  private static final Pattern TIME_SUFFIX =
      Pattern.compile("(?i)((?:.*?\\S)??)\\s*+\\bat\\s++(\\d{1,9}(?:\\.\\d+)?)\\s*(m?s)");
  private static final Pattern POINT_SUFFIX =
      Pattern.compile("((?:.*?\\S)??)\\s*+(?<!\\S)(\\d{1,6})[\\s,]++(\\d{1,6})");

  /**
   * A directive's argument syntax. {@code pattern} captures the selector in the group {@code
   * selector} and the detail in the group {@code detail}.
   */
  private record DirectiveSyntax(Pattern pattern, String example) {
    DirectiveSyntax(String pattern, String example) {
      this(Pattern.compile(pattern, Pattern.CASE_INSENSITIVE), example);
    }
  }

  private static final Map<String, DirectiveSyntax> SYNTAX_BY_NAME =
      Map.of(
          "click", new DirectiveSyntax("(?<selector>.+)(?<detail>)", "click #save at 250ms"),
          "type",
              new DirectiveSyntax(
                  "(?<selector>.*?\\S)\\s++(?<detail>\"(?:\\\\.|[^\"\\\\])*+\")",
                  "type #name \"Ada\" at 250ms"),
          "key",
              new DirectiveSyntax(
                  "(?<detail>\\S+)(?:\\s+on\\s+(?<selector>.+))?", "key Enter on #name at 250ms"),
          "mouse",
              new DirectiveSyntax(
                  "(?<detail>move|down|up|double|right)(?:\\s+(?<selector>.+))?",
                  "mouse move #box 40 30 at 250ms"),
          "scroll",
              new DirectiveSyntax(
                  "(?<detail>\\d{1,7})(?:px)?(?:\\s+in\\s+(?<selector>.+))?",
                  "scroll 400 at 250ms"),
          "resize",
              new DirectiveSyntax(
                  "(?<detail>\\d{1,5}(?:\\s*x\\s*|\\s+)\\d{1,5})(?<selector>)",
                  "resize 800x600 at 250ms"));

  /**
   * Parses the input directives of {@code snippet} in source order. A malformed one ends the run.
   */
  static List<InputDirective> parseAll(Snippet snippet) {
    return snippet.directives().stream()
        .filter(directive -> SYNTAX_BY_NAME.containsKey(directive.name()))
        .map(InputDirective::parse)
        .toList();
  }

  private static InputDirective parse(Directive directive) {
    DirectiveSyntax syntax = requireNonNull(SYNTAX_BY_NAME.get(directive.name()));
    Matcher timeMatcher = TIME_SUFFIX.matcher(directive.argument());
    OptionalLong timeNanos =
        timeMatcher.matches()
            ? OptionalLong.of(
                UnitConversions.toNanos(
                    Double.parseDouble(timeMatcher.group(2))
                        * (timeMatcher.group(3).length() == 1 ? 1000 : 1)))
            : OptionalLong.empty();
    String argumentWithoutTime =
        timeNanos.isPresent() ? timeMatcher.group(1) : directive.argument();
    Matcher pointMatcher = POINT_SUFFIX.matcher(argumentWithoutTime);
    Optional<CssRect> point =
        directive.name().equals("mouse") && pointMatcher.matches()
            ? Optional.of(
                new CssRect(
                    Integer.parseInt(pointMatcher.group(2)),
                    Integer.parseInt(pointMatcher.group(3)),
                    0,
                    0))
            : Optional.empty();
    Matcher argumentMatcher =
        syntax.pattern.matcher(point.isPresent() ? pointMatcher.group(1) : argumentWithoutTime);
    String selector =
        argumentMatcher.matches() ? requireNonNullElse(argumentMatcher.group("selector"), "") : "";
    if (!argumentMatcher.matches()
        || !isSelector(selector)
        || (directive.name().equals("key")
            && KeyDefinition.parseCombination(argumentMatcher.group("detail")).isEmpty())) {
      throw Snippet.createDirectiveError(directive, syntax.example);
    }
    String detail =
        directive.name().equals("type")
            ? Directive.unquoteArgument(argumentMatcher.group("detail"))
            : argumentMatcher.group("detail");
    return new InputDirective(directive.name(), selector, detail, point, timeNanos);
  }

  /**
   * Returns whether {@code text} is empty or a valid selector. Rejects a time without a unit, which
   * would otherwise be parsed as part of the selector.
   */
  private static boolean isSelector(String text) {

    return text.isEmpty()
        || (SelectorList.isValid(text.replace(ElementFinder.SHADOW_COMBINATOR, " "))
            && !text.matches(".*\\sat(?:\\s.*)?"));
  }
}
