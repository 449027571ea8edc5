package dev.loopscope.host.browser.css;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Validates and serializes the values of longhand properties. */
public final class CssValues {
  static final Set<String> GLOBAL_KEYWORDS =
      Set.of("initial", "inherit", "unset", "revert", "revert-layer");
  private static final Pattern QUIRKY_LENGTH_PROPERTY =
      Pattern.compile(
          "(?:min-|max-)?(?:width|height)|(?:margin-|padding-)?(?:top|right|bottom|left)|border-\\w+-width|font-size|\\w+-spacing|text-indent");
  private static final MathContext SERIALIZED_PRECISION = new MathContext(6);

  private CssValues() {}

  /**
   * Returns the serialization of {@code components} as a value of {@code property}, or null if it
   * is invalid. In {@code quirksMode}, a unitless number is a valid length of some properties.
   * MODEL: the order and count of the components of a compound value are not checked.
   */
  static @Nullable String parseValue(
      CssProperty property, List<CssToken> components, boolean quirksMode) {
    if (components.isEmpty() || !isWellFormed(components)) {
      return null;
    }
    CssToken first = components.getFirst();
    if (property.name().equals("transform") && !first.getKeyword().equals("none")) {
      return CssTransform.serializeFunctions(components);
    }
    if (components.size() > 1) {
      return !property.hasTrait("compound")
          ? null
          : property.name().endsWith("-shadow")
              ? serializeShadows(components)
              : serializeTokens(components);
    }
    String keyword = first.getKeyword();
    if (first.type() == CssToken.Type.NUMERIC) {
      return parseNumeric(property, first, quirksMode);
    }
    if (!keyword.isEmpty()
        && (property.keywords().contains(keyword)
            || (property.hasTrait("color") && CssColors.isColor(first)))) {
      return keyword;
    }
    boolean isValid =
        switch (first.type()) {
          case IDENTIFIER -> property.hasTrait("identifier");
          case STRING -> property.hasTrait("string") || property.hasTrait("compound");
          case URL -> property.hasTrait("url");
          case HASH, FUNCTION ->
              CssMath.isMathFunction(first)
                  ? isNumeric(property) && !Double.isNaN(CssMath.evaluate(withoutUnits(first), 1))
                  : CssColors.isColor(first)
                      ? property.hasTrait("color")
                      : first.type() == CssToken.Type.FUNCTION
                          && !first.text().matches("(?:rgb|hsl)a?")
                          && (property.hasTrait("compound")
                              || property.hasTrait("url")
                              || property.hasTrait("length"));
          default -> false;
        };
    return isValid ? serializeTokens(components) : null;
  }

  static boolean isNumeric(CssProperty property) {
    return property.hasTrait("length")
        || property.hasTrait("integer")
        || property.hasTrait("time")
        || property.hasTrait("angle");
  }

  private static CssToken withoutUnits(CssToken token) {
    return new CssToken(
        token.type(),
        token.type() == CssToken.Type.NUMERIC ? "" : token.text(),
        token.number(),
        token.children().stream().map(CssValues::withoutUnits).toList(),
        token.source());
  }

  /**
   * Returns false if there is an unknown unit, a stray delimiter or a stringified JavaScript
   * non-value.
   */
  static boolean isWellFormed(List<CssToken> components) {
    return !CssToken.containsToken(
        components,
        token ->
            switch (token.type()) {
              case NUMERIC -> CssMath.getUnitType(token.text()).equals("unknown");
              case IDENTIFIER ->
                  token.text().startsWith("NaN") || token.text().startsWith("undefined");
              case DELIMITER -> !",/+-*".contains(token.text());
              case BRACES, AT_KEYWORD -> true;
              default -> false;
            });
  }

  private static @Nullable String parseNumeric(
      CssProperty property, CssToken token, boolean quirksMode) {
    double number = token.number();
    if (number < 0 && !property.hasTrait("negative")) {
      return null;
    }
    if (property.hasTrait(CssMath.getUnitType(token.text()))
        || (token.hasUnit("fr") && property.name().startsWith("grid"))) {
      return formatNumber(number) + token.text();
    }
    if (token.hasUnit("") && property.hasTrait("integer") && !token.source().contains(".")) {
      return Integer.toString((int) number);
    }
    boolean isLength =
        token.hasUnit("")
            && property.hasTrait("length")
            && (number == 0
                || (quirksMode && QUIRKY_LENGTH_PROPERTY.matcher(property.name()).matches()));
    return isLength ? formatPixels(number) : null;
  }

  /** Serializes each shadow with its color first. */
  private static @Nullable String serializeShadows(List<CssToken> components) {
    var shadows = new StringJoiner(", ");
    for (List<CssToken> shadow : CssToken.splitAtCommas(components)) {
      var lengths = new ArrayList<String>();
      String color = "";
      String inset = "";
      for (CssToken token : shadow) {
        if (CssColors.isColor(token)) {
          color = serializeTokens(List.of(token)) + " ";
        } else if (token.getKeyword().equals("inset")) {
          inset = " inset";
        } else if (token.type() == CssToken.Type.IDENTIFIER
            || (token.hasUnit("") && token.number() != 0)) {
          return null;
        } else {
          lengths.add(token.hasUnit("") ? "0px" : serializeTokens(List.of(token)));
        }
      }
      shadows.add(color + String.join(" ", lengths) + inset);
    }
    return shadows.toString();
  }

  static String serializeTokens(List<CssToken> tokens) {
    return serializeTokens(tokens, CalcSimplifier::simplifyToken);
  }

  /**
   * Serializes {@code tokens}, using the result of {@code converter} for a token unless it is null.
   */
  static String serializeTokens(
      List<CssToken> tokens, Function<CssToken, @Nullable String> converter) {
    var output = new StringBuilder();
    for (CssToken token : tokens) {
      if (token.type() != CssToken.Type.WHITESPACE) {
        output.append(output.isEmpty() || token.isDelimiter(',') ? "" : " ");
        String converted = converter.apply(token);
        output.append(converted != null ? converted : serializeToken(token, converter));
      }
    }
    return output.toString();
  }

  private static String serializeToken(
      CssToken token, Function<CssToken, @Nullable String> converter) {
    String color = token.type() == CssToken.Type.IDENTIFIER ? null : CssColors.toRgb(token);
    if (color != null) {
      return color;
    }
    return switch (token.type()) {
      case NUMERIC -> formatNumber(token.number()) + token.text();
      case STRING -> quoteString(token.text());
      case URL -> "url(" + quoteString(token.text()) + ")";
      case FUNCTION, PARENTHESES ->
          CssTransform.toCanonicalName(token.text())
              + "("
              + serializeTokens(token.children(), converter)
              + ")";
      default -> token.source();
    };
  }

  private static String quoteString(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\a ") + '"';
  }

  /** Formats {@code number} with the six significant digits that CSS serialization keeps. */
  public static String formatNumber(double number) {
    if (number == (int) number && Math.abs(number) < 1e6) {
      return Integer.toString((int) number);
    }
    return BigDecimal.valueOf(
            Double.isNaN(number) ? 0 : Math.clamp(number, -Float.MAX_VALUE, Float.MAX_VALUE))
        .round(SERIALIZED_PRECISION)
        .stripTrailingZeros()
        .toPlainString();
  }

  public static String formatPixels(double pixels) {
    return formatNumber(pixels) + "px";
  }
}
