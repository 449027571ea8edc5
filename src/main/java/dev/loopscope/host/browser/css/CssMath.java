package dev.loopscope.host.browser.css;

import static java.util.Map.entry;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Evaluates numeric values, with {@code calc()}, {@code min()}, {@code max()} and {@code clamp()}.
 */
final class CssMath {
  private static final Set<String> FUNCTIONS = Set.of("calc", "min", "max", "clamp");

  /** The size of each absolute unit in pixels, degrees or seconds. */
  private static final Map<String, Double> ABSOLUTE_UNITS =
      Map.ofEntries(
          entry("", 1.0),
          entry("px", 1.0),
          entry("in", 96.0),
          entry("cm", 96 / 2.54),
          entry("mm", 96 / 25.4),
          entry("q", 96 / 101.6),
          entry("pt", 96 / 72.0),
          entry("pc", 16.0),
          entry("deg", 1.0),
          entry("turn", 360.0),
          entry("rad", 180 / Math.PI),
          entry("grad", 0.9),
          entry("s", 1.0),
          entry("ms", 0.001));

  private static final Pattern RELATIVE_LENGTH_UNIT =
      Pattern.compile("r?(?:em|ex|ch|lh|cap|ic)|(?:[sld]?v|cq)(?:w|h|i|b|min|max)");

  private CssMath() {}

  static boolean isMathFunction(CssToken token) {
    return FUNCTIONS.contains(token.getFunctionName());
  }

  /** Returns the {@link CssProperty} trait that accepts {@code unit}, or {@code unknown}. */
  static String getUnitType(String unit) {
    return switch (unit) {
      case "" -> "number";
      case "%" -> "percentage";
      case "s", "ms" -> "time";
      case "deg", "turn", "rad", "grad" -> "angle";
      case "fr", "dppx", "dpi", "x" -> "other";
      default ->
          ABSOLUTE_UNITS.containsKey(unit) || RELATIVE_LENGTH_UNIT.matcher(unit).matches()
              ? "length"
              : "unknown";
    };
  }

  /**
   * Returns {@code token} in pixels, degrees or seconds, where 100% is {@code percentageBasis}.
   * Returns NaN for a keyword or a relative unit.
   */
  static double evaluate(CssToken token, double percentageBasis) {
    if (token.type() == CssToken.Type.NUMERIC) {
      return token.hasUnit("%")
          ? token.number() * percentageBasis / 100
          : token.number() * ABSOLUTE_UNITS.getOrDefault(token.text(), Double.NaN);
    }
    if (token.type() != CssToken.Type.PARENTHESES && !isMathFunction(token)) {
      return Double.NaN;
    }
    double[] arguments =
        CssToken.splitAtCommas(CssToken.removeWhitespace(token.children())).stream()
            .mapToDouble(sum -> evaluateSum(sum, percentageBasis))
            .toArray();
    return switch (token.text()) {
      case "min" -> Arrays.stream(arguments).min().orElseThrow();
      case "max" -> Arrays.stream(arguments).max().orElseThrow();
      case "clamp" ->
          arguments.length == 3
              ? Math.max(arguments[0], Math.min(arguments[1], arguments[2]))
              : Double.NaN;
      default -> arguments[0];
    };
  }

  private static double evaluateSum(List<CssToken> tokens, double percentageBasis) {
    if (tokens.size() % 2 == 0) {
      return Double.NaN;
    }
    double sum = 0;
    double term = evaluate(tokens.getFirst(), percentageBasis);
    for (int i = 1; i < tokens.size(); i += 2) {
      double operand = evaluate(tokens.get(i + 1), percentageBasis);
      switch (tokens.get(i).source()) {
        case "*" -> term *= operand;
        case "/" -> term /= operand;
        case "+", "-" -> {
          sum += term;
          term = tokens.get(i).isDelimiter('+') ? operand : -operand;
        }
        default -> term = Double.NaN;
      }
    }
    return sum + term;
  }
}
