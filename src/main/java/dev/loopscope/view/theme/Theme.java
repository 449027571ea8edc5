package dev.loopscope.view.theme;

import dev.loopscope.text.TextKey;
import dev.loopscope.text.UiText;
import dev.loopscope.trace.CardLocation;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.scene.Scene;
import javafx.scene.image.Image;
import javafx.scene.text.Font;

/**
 * A visual theme for a scene. All sizes are relative to the root font size, so zooming changes only
 * that value.
 */
public enum Theme {
  LIGHT,
  DARK;

  /** The root's font size, in pixels, at a zoom of 1. */
  public static final double FONT_SIZE = 14;

  private static final List<String> FONT_FILES =
      List.of(
          "inter/Inter-Regular.otf",
          "inter/Inter-SemiBold.otf",
          "jetbrains_mono/JetBrainsMono-Regular.ttf",
          "jetbrains_mono/JetBrainsMono-Bold.ttf");

  private static boolean fontsLoaded;

  /**
   * Applies this theme to {@code scene}, replacing any other theme. The scene's other stylesheets
   * take precedence.
   */
  public void applyToScene(Scene scene) {
    loadFonts();
    // The binary form of the AtlantaFX stylesheet needs no parsing.
    scene.setUserAgentStylesheet(
        getResourceUrl("/atlantafx/base/theme/primer-" + getId() + ".bss"));
    for (Theme theme : values()) {
      scene.getStylesheets().removeAll(theme.getStylesheetUrls());
    }
    scene.getStylesheets().addAll(0, getStylesheetUrls());
  }

  /** Scales the content of {@code scene} by {@code factor}. */
  public static void applyZoom(Scene scene, double factor) {
    scene.getRoot().setStyle("-fx-font-size: " + FONT_SIZE * factor + "px;");
  }

  /**
   * Returns the style class that defines the looked-up colors {@code -scheme-text}, {@code
   * -scheme-background}, {@code -scheme-border} and {@code -scheme-fill} for {@code location}.
   */
  public static String getColorSchemeClass(CardLocation location) {
    return getColorSchemeClass(location.getId());
  }

  /** Returns the color scheme class for the card location {@code locationId}. */
  public static String getColorSchemeClass(String locationId) {
    return "color-scheme-" + locationId;
  }

  /** Loads the application icon in the sizes that a stage needs. */
  public static List<Image> loadIcons() {
    return Stream.of(32, 128)
        .map(size -> new Image(getResourceUrl("/icons/loopscope-" + size + ".png")))
        .toList();
  }

  /** Loads the fonts once. Any thread may call this in advance to reduce startup time. */
  public static synchronized void loadFonts() {
    if (!fontsLoaded) {
      FONT_FILES.forEach(
          fontFile ->
              Font.loadFont(getResourceUrl("/com/formdev/flatlaf/fonts/" + fontFile), FONT_SIZE));
      fontsLoaded = true;
    }
  }

  /** Returns the identifier used in settings, command-line options and file names. */
  public String getId() {
    return name().toLowerCase(Locale.ROOT);
  }

  private List<String> getStylesheetUrls() {
    return Stream.of(getId(), "color-schemes", "base", "diagram", "components")
        .map(baseName -> getResourceUrl(baseName + ".css"))
        .toList();
  }

  private static String getResourceUrl(String resourcePath) {
    return Objects.requireNonNull(Theme.class.getResource(resourcePath), resourcePath)
        .toExternalForm();
  }

  public TextKey getNameKey() {
    return this == LIGHT ? UiText.VIEW_LIGHT : UiText.VIEW_DARK;
  }
}
