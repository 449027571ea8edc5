package dev.loopscope.host.browser.css;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Serializes CSS colors as Chromium does. */
final class CssColors {
  private static final Set<String> UNCONVERTED_FUNCTIONS =
      Set.of("lab", "lch", "oklab", "oklch", "hwb", "color", "color-mix", "light-dark");
  private static final Set<String> CONTEXT_KEYWORDS =
      Set.of(
          "currentcolor",
          "canvas",
          "canvastext",
          "linktext",
          "buttonface",
          "buttontext",
          "buttonborder",
          "field",
          "fieldtext",
          "graytext",
          "highlight",
          "highlighttext",
          "accentcolor");
  private static final Map<String, String> NAMED_COLORS =
      ResourceTableReader.readLines(CssColors.class, "colors.txt").stream()
          .map(line -> line.split("=", 2))
          .collect(Collectors.toUnmodifiableMap(pair -> pair[0], pair -> pair[1]));

  private CssColors() {}

  static boolean isColor(CssToken token) {
    return toRgb(token) != null
        || CONTEXT_KEYWORDS.contains(token.getKeyword())
        || UNCONVERTED_FUNCTIONS.contains(token.getFunctionName())
        || token.children().stream()
            .anyMatch(
                child ->
                    child.getKeyword().equals("from") && token.text().matches("(?:rgb|hsl)a?"));
  }

  /**
   * Returns a named, hexadecimal, RGB or HSL color as {@code rgb()} or {@code rgba()}, or else
   * null.
   */
  static @Nullable String toRgb(CssToken token) {
    if (token.type() == CssToken.Type.HASH) {
      return parseHexDigits(token.text());
    }
    return switch (token.getFunctionName()) {
      case "rgb", "rgba", "hsl", "hsla" -> parseFunction(token);
      default -> NAMED_COLORS.get(token.getKeyword());
    };
  }

  private static @Nullable String parseHexDigits(String digits) {
    int width = digits.length() <= 4 ? 1 : 2;
    if (!Set.of(3, 4, 6, 8).contains(digits.length())
        || !digits.chars().allMatch(HexFormat::isHexDigit)) {
      return null;
    }
    double[] channels = {0, 0, 0, 255};
    for (int i = 0; i * width < digits.length(); i++) {
      channels[i] =
          HexFormat.fromHexDigits(digits, i * width, (i + 1) * width) * (width == 1 ? 17 : 1);
    }
    return formatColor(channels, channels[3] / 255);
  }

  private static @Nullable String parseFunction(CssToken function) {
    List<CssToken> arguments = CssToken.removeWhitespace(function.children());
    arguments.removeIf(token -> token.isDelimiter(',') || token.isDelimiter('/'));
    if (arguments.size() != 3 && arguments.size() != 4) {
      return null;
    }
    boolean isHsl = function.text().startsWith("hsl");
    double[] channels =
        arguments.stream()
            .mapToDouble(token -> CssMath.evaluate(token, isHsl ? 100 : 255))
            .toArray();
    if (Arrays.stream(channels).anyMatch(Double::isNaN)) {
      return null;
    }
    return formatColor(
        isHsl ? convertHslToRgb(channels) : channels,
        arguments.size() == 3 ? 1 : CssMath.evaluate(arguments.getLast(), 1));
  }

  // https://drafts.csswg.org/css-color/#hsl-to-rgb
  private static double[] convertHslToRgb(double[] hsl) {
    double lightness = Math.clamp(hsl[2] / 100, 0, 1);
    double amplitude = Math.clamp(hsl[1] / 100, 0, 1) * Math.min(lightness, 1 - lightness);
    return IntStream.of(0, 8, 4)
        .mapToDouble(offset -> (offset + hsl[0] % 360 / 30 + 12) % 12)
        .map(
            sector ->
                255 * (lightness - amplitude * Math.clamp(Math.min(sector - 3, 9 - sector), -1, 1)))
        .toArray();
  }

  /** Alpha is stored in 8 bits, and has two decimals if they identify that value, or else three. */
  private static String formatColor(double[] channels, double alpha) {
    String rgb =
        Arrays.stream(channels, 0, 3)
            .mapToObj(channel -> "" + Math.clamp(Math.round(channel), 0, 255))
            .collect(Collectors.joining(", "));
    int alphaByte = Math.clamp(Math.round(alpha * 255), 0, 255);
    double shortAlpha = Math.round(alphaByte / 2.55) / 100.0;
    return alphaByte == 255
        ? "rgb(" + rgb + ")"
        : "rgba("
            + rgb
            + ", "
            + CssValues.formatNumber(
                Math.round(shortAlpha * 255) == alphaByte
                    ? shortAlpha
                    : Math.round(alphaByte / 0.255) / 1_000.0)
            + ")";
  }
}
