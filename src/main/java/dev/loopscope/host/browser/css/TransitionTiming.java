package dev.loopscope.host.browser.css;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The timing of a transition: https://drafts.csswg.org/css-transitions/ */
public record TransitionTiming(double delaySeconds, double durationSeconds, String easing) {
  private static final Set<String> FUNCTION_LIST_PROPERTIES =
      Set.of(
          "transform",
          "translate",
          "rotate",
          "scale",
          "filter",
          "backdrop-filter",
          "box-shadow",
          "text-shadow");
  private static final Map<String, String> EASING_KEYWORDS =
      Map.of(
          "ease",
          "cubic-bezier(0.25, 0.1, 0.25, 1)",
          "ease-in",
          "cubic-bezier(0.42, 0, 1, 1)",
          "ease-out",
          "cubic-bezier(0, 0, 0.58, 1)",
          "ease-in-out",
          "cubic-bezier(0.42, 0, 0.58, 1)",
          "step-start",
          "steps(1, start)",
          "step-end",
          "steps(1)");

  /** Returns whether {@code style} has a transition duration or delay. */
  public static boolean isDeclared(ComputedStyle style) {
    return style.getValues().containsKey("transition-duration")
        || style.getValues().containsKey("transition-delay");
  }

  /**
   * Returns the timing that {@code style} specifies for {@code property}, or empty if the combined
   * duration is not positive.
   */
  public static Optional<TransitionTiming> of(ComputedStyle style, String property) {
    int index = findLastIndex(style, property);
    return index < 0
        ? Optional.empty()
        : Optional.of(
                new TransitionTiming(
                    ComputedStyle.evaluateText(getListItem(style, "transition-delay", index), 0),
                    ComputedStyle.evaluateText(getListItem(style, "transition-duration", index), 0),
                    getListItem(style, "transition-timing-function", index)))
            .filter(timing -> timing.delaySeconds + timing.durationSeconds > 0);
  }

  /**
   * Returns whether {@code transition-property} does not match {@code property}, which cancels a
   * running transition.
   */
  public static boolean isPropertyUnlisted(ComputedStyle style, String property) {
    return findLastIndex(style, property) < 0;
  }

  /**
   * Returns whether {@code property} can transition from its value in {@code oldStyle} to that in
   * {@code newStyle}.
   */
  public static boolean isTransitionable(
      String property, ComputedStyle oldStyle, ComputedStyle newStyle) {
    CssProperty definition = CssProperty.getByName(property);
    int index = findLastIndex(newStyle, property);
    if (index < 0 || property.startsWith("transition") || property.startsWith("animation")) {
      return false;
    }
    if (property.equals("visibility")
        || FUNCTION_LIST_PROPERTIES.contains(property)
        || getListItem(newStyle, "transition-behavior", index).equals("allow-discrete")) {
      return true;
    }
    return (CssValues.isNumeric(definition)
            || definition.hasTrait("color")
            || property.equals("clip-path"))
        && Stream.of(oldStyle, newStyle)
            .allMatch(
                style ->
                    style.getResolvedValue(property).chars().anyMatch(Character::isDigit)
                        && (style.getValues().containsKey(property)
                            || !property.startsWith("min-")));
  }

  private static int findLastIndex(ComputedStyle style, String property) {
    return CssShorthands.splitList(style.getValue("transition-property")).stream()
        .map(
            name -> {
              CssProperty listed = CssProperty.findByName(name);
              return name.equals("all")
                  || (listed != null
                      && listed.getAffectedLonghands().stream()
                          .map(CssProperty::toPhysicalName)
                          .anyMatch(property::equals));
            })
        .toList()
        .lastIndexOf(true);
  }

  /**
   * Returns the item at {@code index} of the list {@code longhand}, which repeats if it is shorter.
   */
  private static String getListItem(ComputedStyle style, String longhand, int index) {
    List<String> items = CssShorthands.splitList(style.getValue(longhand));
    return items.get(index % items.size());
  }

  /**
   * Returns the eased progress for {@code inputProgress} from 0 to 1. MODEL: {@code linear()}
   * ignores its stops.
   */
  public double applyEasing(double inputProgress) {
    CssToken function =
        CssTokenizer.tokenize(EASING_KEYWORDS.getOrDefault(easing, easing)).getFirst();
    double[] arguments =
        function.children().stream()
            .filter(token -> token.hasUnit(""))
            .mapToDouble(CssToken::number)
            .toArray();
    if (function.text().equals("steps") && arguments.length == 1) {
      return Math.min(
          1,
          (Math.floor(inputProgress * arguments[0]) + (function.source().contains("start") ? 1 : 0))
              / arguments[0]);
    }
    if (!function.text().equals("cubic-bezier") || arguments.length != 4) {
      return inputProgress;
    }
    double parameter = 0;
    for (double step = 0.5; step > 1e-9; step /= 2) {
      parameter +=
          evaluateBezier(arguments[0], arguments[2], parameter + step) <= inputProgress ? step : 0;
    }
    return evaluateBezier(arguments[1], arguments[3], parameter);
  }

  private static double evaluateBezier(double firstControl, double secondControl, double t) {
    return 3 * (1 - t) * t * ((1 - t) * firstControl + t * secondControl) + t * t * t;
  }
}
