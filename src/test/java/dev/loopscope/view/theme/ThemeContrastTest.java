package dev.loopscope.view.theme;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.trace.CardLocation;
import java.util.List;
import java.util.concurrent.TimeoutException;
import javafx.scene.Group;
import javafx.scene.Scene;
import javafx.scene.paint.Color;
import javafx.scene.shape.Rectangle;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.testfx.api.FxToolkit;
import org.testfx.util.WaitForAsyncUtils;

/**
 * Checks the theme colors against the WCAG AA minimum contrast:
 * https://www.w3.org/TR/WCAG22/#contrast-minimum
 */
class ThemeContrastTest {
  private static final double WCAG_AA_MIN_CONTRAST = 4.5;
  private static final List<String> BACKGROUNDS =
      List.of("-loop-bg", "-loop-surface", "-loop-raised");

  @BeforeAll
  static void startToolkit() throws TimeoutException {
    FxToolkit.registerPrimaryStage();
  }

  @ParameterizedTest
  @EnumSource(Theme.class)
  void meetsWcagAaForTextAndCode(Theme theme) {
    for (String foreground :
        "text muted accent error warning code-keyword code-string code-number code-function code-comment"
            .split(" ", -1)) {
      BACKGROUNDS.forEach(
          background ->
              assertSufficientContrast(
                  theme, CardLocation.STACK, "-loop-" + foreground, background));
      assertSufficientContrast(
          theme, CardLocation.STACK, "-loop-" + foreground, "-loop-accent-background");
    }
    assertSufficientContrast(theme, CardLocation.STACK, "-loop-error", "-loop-error-background");
    assertSufficientContrast(
        theme, CardLocation.STACK, "-loop-warning", "-loop-warning-background");
  }

  @ParameterizedTest
  @EnumSource(Theme.class)
  void meetsWcagAaForEveryCardLocation(Theme theme) {
    for (CardLocation location : CardLocation.values()) {
      BACKGROUNDS.forEach(
          background -> assertSufficientContrast(theme, location, "-scheme-text", background));
      List.of("-scheme-text", "-loop-text", "-loop-muted")
          .forEach(
              foreground ->
                  assertSufficientContrast(theme, location, foreground, "-scheme-background"));
      assertSufficientContrast(theme, location, "-loop-on-fill", "-scheme-fill");
    }
  }

  private static void assertSufficientContrast(
      Theme theme, CardLocation location, String foreground, String background) {
    double foregroundLuminance = computeLuminance(resolveColor(theme, location, foreground)) + 0.05;
    double backgroundLuminance = computeLuminance(resolveColor(theme, location, background)) + 0.05;
    assertThat(
            Math.max(
                foregroundLuminance / backgroundLuminance,
                backgroundLuminance / foregroundLuminance))
        .as("%s on %s for %s", foreground, background, location)
        .isGreaterThanOrEqualTo(WCAG_AA_MIN_CONTRAST);
  }

  private static Color resolveColor(Theme theme, CardLocation location, String colorName) {
    Color color =
        WaitForAsyncUtils.waitFor(
            WaitForAsyncUtils.asyncFx(
                () -> {
                  var swatch = new Rectangle();
                  swatch.getStyleClass().add(Theme.getColorSchemeClass(location));
                  swatch.setStyle("-fx-stroke: " + colorName);
                  var scene = new Scene(new Group(swatch));
                  theme.applyToScene(scene);
                  scene.getRoot().applyCss();
                  return (Color) swatch.getStroke();
                }));
    assertThat(color).as(colorName).isNotNull();
    return color;
  }

  private static double computeLuminance(Color color) {
    return 0.2126 * linearizeChannel(color.getRed())
        + 0.7152 * linearizeChannel(color.getGreen())
        + 0.0722 * linearizeChannel(color.getBlue());
  }

  private static double linearizeChannel(double channel) {
    return channel <= 0.04045 ? channel / 12.92 : Math.pow((channel + 0.055) / 1.055, 2.4);
  }
}
