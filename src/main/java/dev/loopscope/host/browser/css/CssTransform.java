package dev.loopscope.host.browser.css;

import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A two-dimensional transformation matrix: https://drafts.csswg.org/css-transforms/ */
public record CssTransform(double a, double b, double c, double d, double e, double f) {
  private static final CssTransform IDENTITY = new CssTransform(1, 0, 0, 1, 0, 0);
  private static final Pattern FUNCTION_NAME =
      Pattern.compile("(translate|scale|rotate|skew|matrix|perspective)([xyz]|3d)?");

  /** Returns {@code functionName} with the axis of a transform function in upper case. */
  static String toCanonicalName(String functionName) {
    Matcher matcher = FUNCTION_NAME.matcher(functionName);
    return matcher.matches() && matcher.group(2) != null && matcher.group(2).length() == 1
        ? matcher.group(1) + matcher.group(2).toUpperCase(Locale.ROOT)
        : functionName;
  }

  /**
   * Serializes a value of {@code transform}, or returns null if a function or a unit is invalid.
   */
  static @Nullable String serializeFunctions(List<CssToken> functions) {
    var output = new StringJoiner(" ");
    for (CssToken function : functions) {
      Matcher matcher = FUNCTION_NAME.matcher(function.getFunctionName());
      if (!matcher.matches()) {
        return null;
      }
      String unit =
          switch (function.text().equals("rotate3d") ? "" : matcher.group(1)) {
            case "translate", "perspective" -> "px";
            case "rotate", "skew" -> "deg";
            default -> "";
          };
      if (!unit.isEmpty()
          && function.children().stream()
              .anyMatch(token -> token.hasUnit("") && token.number() != 0)) {
        return null;
      }
      output.add(
          toCanonicalName(function.text())
              + "("
              + CssValues.serializeTokens(
                  function.children(),
                  token ->
                      token.hasUnit("") && token.number() == 0
                          ? "0" + unit
                          : CalcSimplifier.simplifyToken(token))
              + ")");
    }
    return output.toString();
  }

  /**
   * Returns the matrix of {@code transform} for a box of {@code size}, or null if it is
   * three-dimensional.
   */
  public static @Nullable CssTransform parse(String transform, CssRect size) {
    CssTransform product = IDENTITY;
    for (CssToken function :
        CssTokenizer.parseComponents(transform.equals("none") ? "" : transform)) {
      CssTransform factor = parseFunction(function, size);
      if (factor == null) {
        return null;
      }
      product = product.multiplyBy(factor);
    }
    return product;
  }

  private static @Nullable CssTransform parseFunction(CssToken function, CssRect size) {
    List<CssToken> arguments = CssToken.removeWhitespace(function.children());
    arguments.removeIf(token -> token.isDelimiter(','));
    double[] values = new double[6];
    for (int i = 0; i < Math.min(arguments.size(), values.length); i++) {
      boolean isVertical = i == 1 || function.text().equals("translatey");
      values[i] =
          CssMath.evaluate(
              arguments.get(i),
              function.text().startsWith("scale") ? 1 : isVertical ? size.height() : size.width());
    }
    double angle = Math.toRadians(values[0]);
    return switch (function.text()) {
      case "translate", "translatex", "translate3d" ->
          values[2] == 0 ? new CssTransform(1, 0, 0, 1, values[0], values[1]) : null;
      case "translatey" -> new CssTransform(1, 0, 0, 1, 0, values[0]);
      case "translatez" -> values[0] == 0 ? IDENTITY : null;
      case "scale" -> new CssTransform(values[0], 0, 0, values[arguments.size() > 1 ? 1 : 0], 0, 0);
      case "scalex" -> new CssTransform(values[0], 0, 0, 1, 0, 0);
      case "scaley" -> new CssTransform(1, 0, 0, values[0], 0, 0);
      case "rotate", "rotatez" ->
          new CssTransform(
              snapToZero(Math.cos(angle)),
              snapToZero(Math.sin(angle)),
              snapToZero(-Math.sin(angle)),
              snapToZero(Math.cos(angle)),
              0,
              0);
      case "skew", "skewx" ->
          new CssTransform(1, Math.tan(Math.toRadians(values[1])), Math.tan(angle), 1, 0, 0);
      case "skewy" -> new CssTransform(1, Math.tan(angle), 0, 1, 0, 0);
      case "matrix" ->
          new CssTransform(values[0], values[1], values[2], values[3], values[4], values[5]);
      default -> null;
    };
  }

  private static double snapToZero(double value) {
    return Math.abs(value) < 1e-12 ? 0 : value;
  }

  private CssTransform multiplyBy(CssTransform other) {
    return new CssTransform(
        a * other.a + c * other.b,
        b * other.a + d * other.b,
        a * other.c + c * other.d,
        b * other.c + d * other.d,
        a * other.e + c * other.f + e,
        b * other.e + d * other.f + f);
  }

  /** Returns the bounding box of {@code rect} transformed around the origin. */
  CssRect mapRect(CssRect rect) {
    return new CssRect(
        a * rect.x()
            + c * rect.y()
            + e
            + Math.min(0, a * rect.width())
            + Math.min(0, c * rect.height()),
        b * rect.x()
            + d * rect.y()
            + f
            + Math.min(0, b * rect.width())
            + Math.min(0, d * rect.height()),
        Math.abs(a * rect.width()) + Math.abs(c * rect.height()),
        Math.abs(b * rect.width()) + Math.abs(d * rect.height()));
  }

  @Override
  public String toString() {
    return Stream.of(a, b, c, d, e, f)
        .map(CssValues::formatNumber)
        .collect(Collectors.joining(", ", "matrix(", ")"));
  }
}
