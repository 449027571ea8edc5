package dev.loopscope.view.page;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.layout.Background;
import javafx.scene.layout.BackgroundFill;
import javafx.scene.layout.Border;
import javafx.scene.layout.BorderStroke;
import javafx.scene.layout.BorderStrokeStyle;
import javafx.scene.layout.BorderWidths;
import javafx.scene.layout.CornerRadii;
import javafx.scene.layout.Region;
import javafx.scene.paint.Color;

/** The subset of an element's CSS that the page preview renders, at the preview's {@code scale}. */
record PageBoxStyle(Map<String, String> properties, double scale) {
  private static final double MAX_LENGTH_PIXELS = 4_000;
  private static final Pattern LENGTH_PATTERN = Pattern.compile("(-?\\d*\\.?\\d+)(px|%)?");
  private static final Pattern TRANSLATE_PATTERN =
      Pattern.compile("translate(X|Y|3d)?\\(([^,)]*)(?:,\\s*([^,)]*))?");
  private static final Pattern ROTATE_PATTERN = Pattern.compile("rotate\\((-?\\d*\\.?\\d+)deg");

  String get(String property) {
    return properties.getOrDefault(property, "");
  }

  /**
   * Returns the length of {@code property} in pixels, resolving a percentage against {@code
   * percentageBase}.
   */
  OptionalDouble getLength(String property, double percentageBase) {
    return parseLength(get(property), percentageBase);
  }

  private OptionalDouble parseLength(String value, double percentageBase) {
    Matcher lengthMatcher = LENGTH_PATTERN.matcher(value);
    if (!lengthMatcher.matches()) {
      return OptionalDouble.empty();
    }
    double pixelsPerUnit = "%".equals(lengthMatcher.group(2)) ? percentageBase / 100 : scale;
    return OptionalDouble.of(
        Math.clamp(
            Double.parseDouble(lengthMatcher.group(1)) * pixelsPerUnit,
            -MAX_LENGTH_PIXELS,
            MAX_LENGTH_PIXELS));
  }

  double getPixels(String property) {
    return getLength(property, 0).orElse(0);
  }

  Insets getInsets(String property) {
    return new Insets(
        getPixels(property + "-top"),
        getPixels(property + "-right"),
        getPixels(property + "-bottom"),
        getPixels(property + "-left"));
  }

  Optional<Color> getColor(String property) {
    try {
      return Optional.of(get(property)).filter(text -> !text.isEmpty()).map(Color::web);
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  /**
   * Returns whether the element needs a separate region, instead of being rendered as inline text.
   */
  boolean isBox() {
    return !List.of("", "inline").contains(get("display"))
        || getColor("background-color").isPresent()
        || !getBorderWidths().equals(BorderWidths.EMPTY);
  }

  private BorderWidths getBorderWidths() {
    return new BorderWidths(
        getPixels("border-top-width"),
        getPixels("border-right-width"),
        getPixels("border-bottom-width"),
        getPixels("border-left-width"));
  }

  boolean isInline() {
    return get("display").isEmpty() || get("display").startsWith("inline");
  }

  boolean isRow() {
    return get("display").equals("table-row")
        || (get("display").endsWith("flex") && !get("flex-direction").startsWith("column"));
  }

  /** Returns the text font and color as a JavaFX inline style. */
  String toTextStyle() {
    String color = toWebColor(getColor("color").orElse(Color.BLACK));
    return String.format(
        Locale.ROOT,
        "-fx-font-size: %.1fpx; -fx-font-family: \"%s\"; -fx-fill: %s; -fx-text-fill: %3$s;"
            + " -fx-underline: %s; -fx-strikethrough: %s;",
        Math.clamp(getLength("font-size", 16 * scale).orElse(16 * scale), 1, 200),
        get("font-weight").matches("[6-9]00") ? "Inter SemiBold" : "Inter",
        color,
        get("text-decoration-line").contains("underline"),
        get("text-decoration-line").contains("line-through"));
  }

  static String toWebColor(Color color) {
    return color.toString().replace("0x", "#");
  }

  /** Applies the background, border and padding to {@code region}. */
  void applyBoxDecoration(Region region) {
    var cornerRadii =
        new CornerRadii(
            Math.max(0, getLength("border-top-left-radius", getPixels("width")).orElse(0)));
    getColor("background-color")
        .ifPresent(
            color ->
                region.setBackground(new Background(new BackgroundFill(color, cornerRadii, null))));
    if (!getBorderWidths().equals(BorderWidths.EMPTY)) {
      Color color =
          Stream.of(
                  "border-top-color",
                  "border-bottom-color",
                  "border-left-color",
                  "border-right-color",
                  "color")
              .flatMap(property -> getColor(property).stream())
              .findFirst()
              .orElse(Color.BLACK);
      region.setBorder(
          new Border(
              new BorderStroke(color, BorderStrokeStyle.SOLID, cornerRadii, getBorderWidths())));
    }
    region.setPadding(getInsets("padding"));
  }

  /**
   * Applies translation, rotation, opacity and visibility to {@code node}. MODEL: a positioned box
   * is offset from its position in normal flow.
   */
  void applyVisualEffects(Node node, double availableWidth) {
    boolean isPositioned = !get("position").isEmpty() && !get("position").equals("static");
    double translateX = isPositioned ? getLength("left", availableWidth).orElse(0) : 0;
    double translateY = isPositioned ? getPixels("top") : 0;
    for (MatchResult translation : TRANSLATE_PATTERN.matcher(get("transform")).results().toList()) {
      double firstArgument = parseLength(translation.group(2), 0).orElse(0);
      translateX += "Y".equals(translation.group(1)) ? 0 : firstArgument;
      translateY +=
          "Y".equals(translation.group(1))
              ? firstArgument
              : parseLength(requireNonNullElse(translation.group(3), ""), 0).orElse(0);
    }
    node.setTranslateX(translateX);
    node.setTranslateY(translateY);
    ROTATE_PATTERN
        .matcher(get("transform"))
        .results()
        .forEach(rotation -> node.setRotate(Double.parseDouble(rotation.group(1))));
    node.setOpacity(
        get("opacity").matches("\\d*\\.?\\d+") ? Double.parseDouble(get("opacity")) : 1);
    node.setVisible(!get("visibility").equals("hidden"));
  }
}
