package dev.loopscope.host.browser.css;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The computed longhand values of an element, with lengths in pixels or percentages. */
public final class ComputedStyle {
  static final ComputedStyle INITIAL = new ComputedStyle(Map.of(), Set.of(), Map.of(), 16);

  /** For each longhand whose value is not reliable, the CSS feature that is not simulated. */
  final Map<String, String> unsupportedFeatures;

  final double rootFontSize;
  private final Map<String, String> values;
  private final Set<String> authorProperties;
  private final Map<String, CssToken> parsedValues = new ConcurrentHashMap<>();
  private final String display;
  private final String position;
  private @Nullable Map<String, String> inheritedValues;

  ComputedStyle(
      Map<String, String> values,
      Set<String> authorProperties,
      Map<String, String> unsupportedFeatures,
      double rootFontSize) {
    this.values = values;
    this.authorProperties = authorProperties;
    this.unsupportedFeatures = unsupportedFeatures;
    this.rootFontSize = rootFontSize;
    display = values.getOrDefault("display", "inline");
    position = values.getOrDefault("position", "static");
  }

  /** Returns the values that differ from their property's initial value. */
  public Map<String, String> getValues() {
    return values;
  }

  Map<String, String> getInheritedValues() {
    if (inheritedValues == null) {
      var filteredValues = new HashMap<>(values);
      filteredValues.keySet().removeIf(name -> !CssProperty.getByName(name).hasTrait("inherited"));
      inheritedValues = filteredValues;
    }
    return inheritedValues;
  }

  public String getValue(String longhand) {
    String value = values.get(longhand);
    return value != null ? value : CssProperty.getByName(longhand).initialValue();
  }

  /** Returns whether a declaration of the page, not of the user agent, sets {@code longhand}. */
  public boolean isDeclaredByAuthor(String longhand) {
    return authorProperties.contains(longhand);
  }

  public @Nullable String getUnsupportedFeature(String longhand) {
    return unsupportedFeatures.get(longhand);
  }

  public boolean usesUnsupportedFeature(String feature) {
    return unsupportedFeatures.containsValue(feature);
  }

  /**
   * Returns {@code longhand} as {@code getComputedStyle} serializes it where layout has no effect.
   */
  public String getResolvedValue(String longhand) {
    String value = getValue(longhand);
    if (longhand.equals("line-height") && !value.equals("normal")) {
      return CssValues.formatPixels(getLineHeight());
    }
    return value.equals("currentcolor") && !longhand.startsWith("--") ? getValue("color") : value;
  }

  /** Evaluates the numeric {@code value}, in pixels if it is a length. A keyword gives NaN. */
  static double evaluateText(String value, double percentageBasis) {
    return CssMath.evaluate(CssTokenizer.tokenize("(" + value + ")").getFirst(), percentageBasis);
  }

  /**
   * Returns {@code longhand} in pixels, where 100% is {@code percentageBasis}, or NaN for a
   * keyword.
   */
  double resolveLength(String longhand, double percentageBasis) {
    String value = values.get(longhand);
    if (value == null) {
      return getValue(longhand).equals("0px") ? 0 : Double.NaN;
    }
    double pixels =
        CssMath.evaluate(
            parsedValues.computeIfAbsent(
                value, text -> CssTokenizer.tokenize(text + " ").getFirst()),
            percentageBasis);
    // Chromium lays out in units of 1/64 pixel.
    return Double.isNaN(pixels) ? pixels : (int) (pixels * 64) / 64.0;
  }

  /** Returns {@code longhand} in pixels, or {@code fallback} for a keyword. */
  double resolveLength(String longhand, double percentageBasis, double fallback) {
    double length = resolveLength(longhand, percentageBasis);
    return Double.isNaN(length) ? fallback : length;
  }

  double getNumber(String longhand) {
    return evaluateText(getValue(longhand), 1);
  }

  double getFontSize() {
    return resolveLength("font-size", 0, 16);
  }

  /** Returns the line height in pixels, or NaN if it is {@code normal}. */
  double getLineHeight() {
    String value = getValue("line-height");
    return value.equals("normal")
        ? Double.NaN
        : evaluateText(value, 0) * (value.endsWith("px") ? 1 : getFontSize());
  }

  public String getDisplay() {
    return display;
  }

  public String getPosition() {
    return position;
  }

  public boolean isDisplayNone() {
    return display.equals("none");
  }

  public boolean isInline() {
    return display.startsWith("inline") || display.equals("table-cell");
  }

  boolean isOutOfFlow() {
    return position.equals("absolute") || position.equals("fixed");
  }

  /**
   * Returns {@code translate}, {@code rotate}, {@code scale} and {@code transform} as one function
   * list.
   */
  String getTransformFunctions() {
    var functions = new StringBuilder();
    for (String name : List.of("translate", "rotate", "scale")) {
      if (values.containsKey(name)) {
        functions.append(name).append('(').append(values.get(name)).append(')');
      }
    }
    return functions + values.getOrDefault("transform", "");
  }
}
