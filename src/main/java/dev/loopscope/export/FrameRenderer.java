package dev.loopscope.export;

import dev.loopscope.replay.Replay;
import dev.loopscope.text.ExportText;
import dev.loopscope.view.theme.Theme;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import javafx.application.Platform;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.text.Font;
import javafx.scene.text.Text;
import org.jspecify.annotations.Nullable;

/** Renders the frames of a sequence of steps, one at a time, on the JavaFX thread. */
final class FrameRenderer {
  /** The number of intermediate frames for a card that moves between panes. */
  private static final int TRANSITION_FRAME_COUNT = 6;

  private final Replay replay;
  private final int[] stepIndices;
  private final SlideStyle style;
  private final boolean animated;
  private @Nullable SlideScene slide;
  private @Nullable WritableImage image;
  private boolean koreanFontChecked;
  private int completedStepCount;
  private int remainingFrameCount;

  /**
   * Creates a renderer for {@code stepIndices}. If {@code animated}, it also renders intermediate
   * frames for moving cards.
   */
  FrameRenderer(Replay replay, int[] stepIndices, SlideStyle style, boolean animated) {
    this.replay = replay;
    this.stepIndices = stepIndices;
    this.style = style;
    this.animated = animated;
  }

  Future<RenderedFrame> requestNextFrame() {
    var renderTask = new FutureTask<>(this::renderFrame);
    Platform.runLater(renderTask);
    return renderTask;
  }

  private RenderedFrame renderFrame() throws ExportException {
    slide = slide == null ? new SlideScene(replay, style) : slide;
    int stepIndex = stepIndices[completedStepCount];
    if (remainingFrameCount == 0) {
      remainingFrameCount =
          slide.showStep(stepIndex, animated && completedStepCount > 0)
              ? TRANSITION_FRAME_COUNT + 1
              : 1;
    }
    boolean intermediate = --remainingFrameCount > 0;
    completedStepCount += intermediate ? 0 : 1;
    slide.pauseAnimationAt(1 - remainingFrameCount / (TRANSITION_FRAME_COUNT + 1.0));
    image = slide.takeSnapshot(image);
    List<PositionedText> textLines = intermediate ? List.of() : slide.getTextLines();
    checkKoreanFont(textLines);
    return new RenderedFrame(
        stepIndex,
        intermediate,
        completedStepCount == stepIndices.length,
        style.size(),
        readPixels(image),
        slide.getCaptionText(),
        textLines);
  }

  /**
   * Throws if {@code textLines} contain Hangul and no system font can render it. The bundled fonts
   * have no Hangul glyphs.
   */
  private void checkKoreanFont(List<PositionedText> textLines) throws ExportException {
    if (!koreanFontChecked
        && textLines.stream().map(PositionedText::text).anyMatch(FrameRenderer::hasHangul)) {
      koreanFontChecked = true;
      // Without a Hangul font, every syllable renders as the same missing-glyph box.
      if (Arrays.equals(renderGlyph("한"), renderGlyph("글"))) {
        throw new ExportException(ExportText.FAILED_KOREAN);
      }
    }
  }

  private static boolean hasHangul(String text) {
    return text.codePoints()
        .anyMatch(
            codePoint -> Character.UnicodeScript.of(codePoint) == Character.UnicodeScript.HANGUL);
  }

  private static int[] renderGlyph(String syllable) {
    var text = new Text(syllable);
    text.setFont(Font.font("Inter", Theme.FONT_SIZE));
    return readPixels(text.snapshot(null, null));
  }

  private static int[] readPixels(Image image) {
    int width = (int) image.getWidth();
    int height = (int) image.getHeight();
    var pixels = new int[width * height];
    image
        .getPixelReader()
        .getPixels(0, 0, width, height, PixelFormat.getIntArgbPreInstance(), pixels, 0, width);
    return pixels;
  }
}
