package dev.loopscope.ui.export;

import dev.loopscope.export.ExportFormat;
import dev.loopscope.export.ImageSize;
import dev.loopscope.export.MarkdownStepTable;
import dev.loopscope.export.MarkdownWaterfallTable;
import dev.loopscope.export.SlideScene;
import dev.loopscope.export.SlideStyle;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.replay.waterfall.Waterfall;
import dev.loopscope.ui.model.WindowSession;
import dev.loopscope.ui.teach.AnalysisRunner;
import dev.loopscope.view.RunView;
import dev.loopscope.view.StyleClasses;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import javafx.scene.AccessibleRole;
import javafx.scene.control.Label;
import javafx.scene.image.ImageView;
import javafx.scene.layout.StackPane;

/** Previews an export as a slide thumbnail or as the first rows of the Markdown table. */
final class ExportPreview extends StackPane {
  /**
   * Twice the displayed size, so that the image is sharp on HiDPI screens and downsampled smoothly
   * on others.
   */
  private static final ImageSize RENDER_SIZE = new ImageSize(784, 441);

  private static final int MAX_TABLE_ROWS = 12;

  private final ImageView imageView = new ImageView();
  private final Label tableLabel = StyleClasses.withStyleClasses(new Label(), "mono", "muted");
  private final AnalysisRunner analysisRunner;
  private List<Object> renderedKey = List.of();

  ExportPreview(WindowSession session) {
    analysisRunner = new AnalysisRunner(session);
    getStyleClass().add("preview");
    setAccessibleRole(AccessibleRole.IMAGE_VIEW);
    imageView.setManaged(false);
    imageView.fitWidthProperty().bind(widthProperty());
    imageView.setPreserveRatio(true);
    setMinSize(USE_PREF_SIZE, USE_PREF_SIZE);
    setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
    getChildren().addAll(imageView, tableLabel);
  }

  void showStep(Replay replay, int stepIndex, ExportFormat format, SlideStyle slideStyle) {
    boolean isMarkdown = format == ExportFormat.MARKDOWN;
    List<Object> requestedKey =
        List.of(
            replay,
            stepIndex,
            isMarkdown,
            slideStyle.view(),
            slideStyle.theme(),
            slideStyle.localizer().getLocale());
    if (!requestedKey.equals(renderedKey)) {
      renderedKey = requestedKey;
      analysisRunner.cancelPendingResult();
      if (slideStyle.view() == RunView.WATERFALL) {
        analysisRunner.submitTask(
            () -> CompletableFuture.completedFuture(Waterfall.of(replay)),
            waterfall -> renderPreview(replay, stepIndex, isMarkdown, slideStyle));
      } else {
        renderPreview(replay, stepIndex, isMarkdown, slideStyle);
      }
    }
  }

  private void renderPreview(Replay replay, int stepIndex, boolean isMarkdown, SlideStyle style) {
    tableLabel.setText(isMarkdown ? formatTableRows(replay, stepIndex, style) : "");
    imageView.setImage(
        isMarkdown
            ? null
            : SlideScene.renderStep(
                replay,
                stepIndex,
                new SlideStyle(style.view(), style.theme(), style.localizer(), RENDER_SIZE)));
  }

  private static String formatTableRows(Replay replay, int startIndex, SlideStyle style) {
    TextLocalizer localizer = style.localizer();
    if (style.view() == RunView.WATERFALL) {
      return new MarkdownWaterfallTable(localizer)
          .streamLines(Waterfall.of(replay), replay.getStepCount() - 1)
          .limit(MAX_TABLE_ROWS)
          .collect(Collectors.joining("\n"));
    }
    var markdown = new StringBuilder();
    try {
      new MarkdownStepTable(replay, localizer)
          .write(
              startIndex, Math.min(replay.getStepCount(), startIndex + MAX_TABLE_ROWS), markdown);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return markdown.toString();
  }
}
