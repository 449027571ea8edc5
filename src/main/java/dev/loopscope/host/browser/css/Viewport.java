package dev.loopscope.host.browser.css;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The size of the viewport in CSS pixels. */
public record Viewport(int width, int height) {
  public static final Viewport INITIAL = new Viewport(1280, 720);
  private static final Pattern COMPARISON_OPERATOR = Pattern.compile("[<>]=?|[=:]");

  /** MODEL: a desktop screen with a mouse and a light color scheme. */
  private static final Set<String> MATCHING_FEATURES =
      Set.of(
          "all",
          "screen",
          "color",
          "hover",
          "any-hover",
          "pointer",
          "any-pointer",
          "width",
          "height",
          "orientation",
          "hover:hover",
          "any-hover:hover",
          "pointer:fine",
          "any-pointer:fine",
          "prefers-color-scheme",
          "prefers-color-scheme:light",
          "prefers-reduced-motion:no-preference",
          "prefers-contrast:no-preference",
          "forced-colors:none",
          "display-mode:browser",
          "scripting:enabled",
          "color-gamut:srgb");

  public boolean matchesMediaQueryList(String mediaQueryList) {
    return CssToken.splitAtCommas(CssTokenizer.tokenize(mediaQueryList)).stream()
        .anyMatch(query -> CssCondition.evaluate(query, this::matchesFeature));
  }

  private boolean matchesFeature(CssToken token) {
    String feature =
        token.type() == CssToken.Type.PARENTHESES
            ? CssToken.joinSource(CssToken.removeWhitespace(token.children()))
                .toLowerCase(Locale.ROOT)
            : token.getKeyword();
    if (MATCHING_FEATURES.contains(feature)
        || feature.equals(width > height ? "orientation:landscape" : "orientation:portrait")) {
      return true;
    }
    String[] parts = COMPARISON_OPERATOR.splitWithDelimiters(feature, -1);
    if (parts.length == 3 && (parts[0].startsWith("min-") || parts[0].startsWith("max-"))) {
      parts[1] = parts[0].startsWith("min-") ? ">=" : "<=";
      parts[0] = parts[0].substring("min-".length());
    }
    boolean matches = parts.length > 1;
    for (int i = 1; i < parts.length; i += 2) {
      double difference = evaluateOperand(parts[i - 1]) - evaluateOperand(parts[i + 1]);
      matches &=
          difference == 0
              ? !List.of("<", ">").contains(parts[i])
              : parts[i].startsWith(">")
                  ? difference > 0
                  : parts[i].startsWith("<") && difference < 0;
    }
    return matches;
  }

  private double evaluateOperand(String operand) {
    return switch (operand) {
      case "width", "device-width" -> width;
      case "height", "device-height" -> height;
      case "aspect-ratio" -> (double) width / height;
      case "resolution" -> 1;
      default -> {
        String expression =
            operand
                .replaceFirst("r?em$", "*16")
                .replaceFirst("dpi$", "/96")
                .replaceFirst("(?<=\\d)(?:dppx|x)$", "");
        yield CssMath.evaluate(
            CssTokenizer.tokenize("(" + expression + ")").getFirst(), Double.NaN);
      }
    };
  }
}
