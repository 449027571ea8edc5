package dev.loopscope.host.browser.css;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loopscope.host.browser.css.ComplexSelector.Condition;
import dev.loopscope.host.browser.css.ComplexSelector.MatchContext;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;
import org.jspecify.annotations.Nullable;

/** The conditions of pseudo-classes. */
final class PseudoClasses {
  /** The element evaluates these itself, as {@code hasAttr(":checked")}. */
  private static final Set<String> STATE_PSEUDO_CLASSES =
      Set.of(
          "checked",
          "defined",
          "disabled",
          "enabled",
          "required",
          "focus-within",
          "focus",
          "hover",
          "link");

  /** These match no element, because the page has no such state. */
  private static final Set<String> NEVER_MATCHING =
      Set.of(
          "visited",
          "fullscreen",
          "autofill",
          "-webkit-autofill",
          "modal",
          "popover-open",
          "picture-in-picture",
          "state()");

  private static final Set<String> UNSUPPORTED =
      Set.of(
          "active",
          "default",
          "dir()",
          "focus-visible",
          "in-range",
          "indeterminate",
          "invalid",
          "lang()",
          "open",
          "optional",
          "out-of-range",
          "placeholder-shown",
          "read-only",
          "read-write",
          "target",
          "user-invalid",
          "user-valid",
          "valid");
  private static final Pattern NTH_FORMULA =
      Pattern.compile("([-+]?\\d{0,9})n(?:\\s*([-+])\\s*(\\d{1,9}))?|([-+]?\\d{1,9})");

  private PseudoClasses() {}

  /**
   * Returns the condition of the pseudo-class {@code name}, or null if it is not simulated. Throws
   * {@link IllegalArgumentException} if Chromium has no such pseudo-class.
   */
  static @Nullable Condition createCondition(String name, SelectorDependencies dependencies) {
    if (STATE_PSEUDO_CLASSES.contains(name)) {
      dependencies.readsElementState = true;
      String stateName = ":" + name;
      return (element, context) -> element.hasAttr(stateName);
    }
    if (UNSUPPORTED.contains(name)) {
      return null;
    }
    return switch (name) {
      case "any-link" -> createCondition("link", dependencies);
      case "root" -> (element, context) -> element.parent() instanceof Document;
      case "scope" -> PseudoClasses::isScope;
      case "empty" -> {
        dependencies.readsEmptiness = true;
        yield (element, context) ->
            element.childrenSize() == 0
                && element.childNodes().stream()
                    .noneMatch(
                        child -> child instanceof TextNode text && !text.getWholeText().isEmpty());
      }
      case "first-child" -> {
        dependencies.precedingSiblingCount = Math.max(1, dependencies.precedingSiblingCount);
        yield (element, context) -> element.previousElementSibling() == null;
      }
      case "last-child" -> {
        dependencies.followingSiblingCount = Math.max(1, dependencies.followingSiblingCount);
        yield (element, context) -> element.nextElementSibling() == null;
      }
      case "first-of-type" -> createNthCondition("nth-of-type", "1", null, dependencies);
      case "last-of-type" -> createNthCondition("nth-last-of-type", "1", null, dependencies);
      case "only-child", "only-of-type" -> {
        Condition isFirst =
            requireNonNull(createCondition(name.replace("only", "first"), dependencies));
        Condition isLast =
            requireNonNull(createCondition(name.replace("only", "last"), dependencies));
        yield (element, context) ->
            isFirst.matches(element, context) && isLast.matches(element, context);
      }
      default -> {
        if (!NEVER_MATCHING.contains(name)) {
          throw new IllegalArgumentException("Unknown pseudo-class: " + name);
        }
        yield (element, context) -> false;
      }
    };
  }

  static boolean isScope(Element element, MatchContext context) {
    return (context.scope() == null || context.scope() instanceof Document)
        ? element.parent() instanceof Document
        : element.equals(context.scope());
  }

  static Condition createHasCondition(Condition relativeSelector, boolean readsSiblings) {
    return (element, context) -> {
      var innerContext = new MatchContext(context.scope(), element);
      Element root = readsSiblings ? requireNonNullElse(element.parent(), element) : element;
      return root.stream()
          .skip(1)
          .anyMatch(candidate -> relativeSelector.matches(candidate, innerContext));
    };
  }

  /** Creates a condition such as {@code :nth-child(formula of filter)}. */
  static Condition createNthCondition(
      String name, String formula, @Nullable Condition filter, SelectorDependencies dependencies) {
    Matcher matcher =
        NTH_FORMULA.matcher(
            formula.toLowerCase(Locale.ROOT).replace("odd", "2n+1").replace("even", "2n"));
    if (!matcher.matches()) {
      throw new IllegalArgumentException("Invalid argument of :" + name + ": " + formula);
    }
    int step =
        matcher.group(1) == null
            ? 0
            : Integer.parseInt(
                matcher.group(1).matches("[-+]?") ? matcher.group(1) + "1" : matcher.group(1));
    int offset =
        Integer.parseInt(
            matcher.group(2) != null
                ? matcher.group(2) + matcher.group(3)
                : requireNonNullElse(matcher.group(4), "0"));
    boolean countsFromEnd = name.contains("last");
    boolean countsSameType = name.endsWith("type");
    if (countsFromEnd) {
      dependencies.followingSiblingCount = Integer.MAX_VALUE;
    } else {
      dependencies.precedingSiblingCount = Integer.MAX_VALUE;
    }
    UnaryOperator<@Nullable Element> getNext =
        countsFromEnd ? Element::nextElementSibling : Element::previousElementSibling;
    return (element, context) -> {
      int position = 1;
      if (filter == null && !countsSameType && element.parent() != null) {
        position =
            countsFromEnd
                ? element.parent().childrenSize() - element.elementSiblingIndex()
                : element.elementSiblingIndex() + 1;
      } else {
        for (Element sibling = getNext.apply(element);
            sibling != null && (step > 0 || position <= offset);
            sibling = getNext.apply(sibling)) {
          position +=
              (filter != null
                      ? filter.matches(sibling, context)
                      : sibling.nameIs(element.normalName()))
                  ? 1
                  : 0;
        }
      }
      return (filter == null || filter.matches(element, context))
          && (step == 0
              ? position == offset
              : (position - offset) % step == 0 && (position - offset) / step >= 0);
    };
  }
}
