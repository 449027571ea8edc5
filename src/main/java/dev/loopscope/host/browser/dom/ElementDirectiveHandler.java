package dev.loopscope.host.browser.dom;

import static java.util.Objects.requireNonNullElse;

import dev.loopscope.host.common.Snippet;
import dev.loopscope.snippet.Directive;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/**
 * Handles the {@code element} directive, which adds HTML that the snippet needs but does not
 * contain.
 */
final class ElementDirectiveHandler {
  private static final String IDENTIFIER = "[\\p{L}_][-\\p{L}\\w]*+";
  private static final Pattern SIMPLE_SELECTOR =
      Pattern.compile(
          "([#.]?)(" + IDENTIFIER + ")|\\[(" + IDENTIFIER + ")(?:=[\"']?([-\\w ./]*+)[\"']?)?]");
  private static final Pattern COMPOUND_SELECTOR = Pattern.compile("(?:" + SIMPLE_SELECTOR + ")++");

  /** Tag names, each with a pattern for the identifiers that imply it. The first match is used. */
  private static final List<Map.Entry<String, String>> TAG_NAME_HEURISTICS =
      List.of(
          Map.entry(
              "button",
              "btn|button|^(?:submit|save|start|stop|cancel|reset|toggle|send|add|go|run|click(?:-?me)?)$"),
          Map.entry("form", "form$"),
          Map.entry("input", "input|field|search$|email|password|query|username"),
          Map.entry("ul", "list$|todos"));

  private ElementDirectiveHandler() {}

  /** Returns HTML that matches {@code selector}, or empty if the selector is too complex. */
  static Optional<String> generateMarkup(String selector) {
    Element outermost = null;
    Element innermost = null;
    for (String compoundSelector : selector.strip().split("\\s*>\\s*|\\s+(?![^\\[]*])", -1)) {
      if (!COMPOUND_SELECTOR.matcher(compoundSelector).matches()) {
        return Optional.empty();
      }
      Element element = createElement(compoundSelector);
      if (!element.nameIs("body") && !element.nameIs("html")) {
        outermost = requireNonNullElse(outermost, element);
        if (innermost != null) {
          innermost.empty().appendChild(element);
        }
        innermost = element;
      }
    }
    return Optional.ofNullable(outermost)
        .map(MarkupConverter::serializeNode)
        .filter(html -> !html.contains("--"));
  }

  private static Element createElement(String compoundSelector) {
    var element = new Element("div");
    String identifier = "";
    String tagName = "";
    for (Matcher matcher = SIMPLE_SELECTOR.matcher(compoundSelector); matcher.find(); ) {
      switch (requireNonNullElse(matcher.group(1), "[")) {
        case "#" -> element.id(matcher.group(2));
        case "." -> element.addClass(matcher.group(2));
        case "[" -> element.attr(matcher.group(3), requireNonNullElse(matcher.group(4), ""));
        default -> tagName = matcher.group(2);
      }
      identifier = requireNonNullElse(matcher.group(2), identifier);
    }
    element.tagName(
        (tagName.isEmpty() ? inferTagName(identifier) : tagName).toLowerCase(Locale.ROOT));
    boolean omitsText =
        Set.of("input", "textarea", "select", "img", "ul", "form").contains(element.normalName());
    return omitsText ? element : element.text(identifier);
  }

  private static String inferTagName(String identifier) {
    return TAG_NAME_HEURISTICS.stream()
        .filter(
            heuristic ->
                Pattern.compile(heuristic.getValue(), Pattern.CASE_INSENSITIVE)
                    .matcher(identifier)
                    .find())
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse("div");
  }

  /**
   * Prepends the elements of the {@code element} directives to the body of {@code sourceDocument}.
   * Each directive's argument is HTML or a selector.
   */
  static void prependDirectiveElements(Document sourceDocument, Snippet snippet) {
    for (Directive directive : snippet.findDirectives("element").reversed()) {
      String argument = directive.argument();
      sourceDocument
          .body()
          .prepend(
              argument.startsWith("<")
                  ? argument
                  : generateMarkup(argument)
                      .orElseThrow(
                          () ->
                              Snippet.createDirectiveError(
                                  directive, "element <button id=\"save\">Save</button>")));
    }
  }
}
