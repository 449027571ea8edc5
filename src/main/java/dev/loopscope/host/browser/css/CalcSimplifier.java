package dev.loopscope.host.browser.css;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Simplifies a specified {@code calc()} to one term for each unit:
 * https://drafts.csswg.org/css-values-4/#calc-simplification
 */
final class CalcSimplifier {
  private static final double MAX_ROUNDING_ERROR = 1e-9;

  private CalcSimplifier() {}

  /**
   * Returns the serialization of {@code token}, or null if it is not a {@code calc()} of numeric
   * values. MODEL: also null if a term would be rounded, because layout reads the serialization.
   */
  static @Nullable String simplifyToken(CssToken token) {
    SortedMap<String, Double> terms =
        token.getFunctionName().equals("calc") ? collectTerms(token) : null;
    if (terms == null) {
      return null;
    }
    var sum = new StringBuilder();
    for (Map.Entry<String, Double> term : terms.entrySet()) {
      double magnitude = Math.abs(term.getValue());
      String digits = CssValues.formatNumber(magnitude);
      if (!(Math.abs(Double.parseDouble(digits) - magnitude) < MAX_ROUNDING_ERROR)) {
        return null;
      }
      boolean isNegative = term.getValue() < 0;
      sum.append(sum.isEmpty() ? (isNegative ? "-" : "") : (isNegative ? " - " : " + "));
      sum.append(digits).append(term.getKey());
    }
    return "calc(" + sum + ")";
  }

  /** Returns the coefficient of each unit in {@code token}, or null if it is not linear. */
  private static @Nullable SortedMap<String, Double> collectTerms(CssToken token) {
    if (token.type() == CssToken.Type.NUMERIC) {
      double absoluteValue = CssMath.evaluate(token, Double.NaN);
      String canonicalUnit =
          switch (CssMath.getUnitType(token.text())) {
            case "length" -> "px";
            case "angle" -> "deg";
            case "time" -> "s";
            default -> token.text();
          };
      return new TreeMap<>(
          Double.isNaN(absoluteValue)
              ? Map.of(token.text(), token.number())
              : Map.of(canonicalUnit, absoluteValue));
    }
    return token.type() == CssToken.Type.PARENTHESES || token.getFunctionName().equals("calc")
        ? collectSum(CssToken.removeWhitespace(token.children()))
        : null;
  }

  private static @Nullable SortedMap<String, Double> collectSum(List<CssToken> tokens) {
    var sum = new TreeMap<String, Double>();
    SortedMap<String, Double> product =
        tokens.size() % 2 == 0 ? null : collectTerms(tokens.getFirst());
    for (int i = 1; product != null && i < tokens.size(); i += 2) {
      SortedMap<String, Double> operand = collectTerms(tokens.get(i + 1));
      if (operand == null) {
        return null;
      }
      CssToken operator = tokens.get(i);
      if (operator.isDelimiter('+') || operator.isDelimiter('-')) {
        product.forEach((unit, coefficient) -> sum.merge(unit, coefficient, Double::sum));
        product = scaleTerms(operand, operator.isDelimiter('+') ? 1 : -1);
      } else if (operator.isDelimiter('*') && isNumber(product)) {
        product = scaleTerms(operand, product.firstEntry().getValue());
      } else if ((operator.isDelimiter('*') || operator.isDelimiter('/')) && isNumber(operand)) {
        double number = operand.firstEntry().getValue();
        product = scaleTerms(product, operator.isDelimiter('*') ? number : 1 / number);
      } else {
        return null;
      }
    }
    if (product == null) {
      return null;
    }
    product.forEach((unit, coefficient) -> sum.merge(unit, coefficient, Double::sum));
    return sum;
  }

  private static boolean isNumber(SortedMap<String, Double> terms) {
    return terms.lastKey().isEmpty();
  }

  private static SortedMap<String, Double> scaleTerms(
      SortedMap<String, Double> terms, double factor) {
    terms.replaceAll((unit, coefficient) -> coefficient * factor);
    return terms;
  }
}
