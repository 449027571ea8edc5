package dev.loopscope.view.diagram;

import static java.util.stream.Collectors.joining;

import dev.loopscope.replay.Replay;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.view.EmRect;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** Displays the full description and the source of the hovered or focused card. */
final class CardTooltip extends VBox {
  private static final int MAX_LINES = 10;
  private static final int MAX_CHARACTERS = 2_000;
  private static final double MAX_WIDTH_EM = 36;
  private static final double GAP_EM = 0.4;

  private final Label descriptionLabel = new Label();
  private final Label sourceLabel = new Label();

  CardTooltip() {
    getStyleClass().add("card-tooltip");
    sourceLabel.getStyleClass().add("mono");
    descriptionLabel.setWrapText(true);
    sourceLabel.managedProperty().bind(sourceLabel.textProperty().isNotEmpty());
    getChildren().addAll(descriptionLabel, sourceLabel);
    setManaged(false);
    setMouseTransparent(true);
    setVisible(false);
  }

  /**
   * Shows the tooltip below {@code cardBounds}, or above it if it would exceed {@code
   * diagramBounds}.
   */
  void showForCard(
      CardViewModel viewModel, Replay replay, EmRect cardBounds, EmRect diagramBounds, double em) {
    descriptionLabel.setText(viewModel.accessibleText());
    SourceSpan span =
        viewModel.card().sourceSpan().exists()
            ? viewModel.card().sourceSpan()
            : viewModel.card().callSite();
    sourceLabel.setText(extractExcerpt(replay.getSourceText(span.file()), span));
    setVisible(true);
    applyCss();
    double width =
        Math.min((prefWidth(-1) + 2) / em, Math.min(MAX_WIDTH_EM, diagramBounds.width()));
    double height = (prefHeight(Math.rint(width * em)) + 1) / em;
    double belowY = cardBounds.getMaxY() + GAP_EM;
    double y =
        belowY + height <= diagramBounds.height()
            ? belowY
            : Math.max(0, cardBounds.y() - GAP_EM - height);
    new EmRect(Math.min(cardBounds.x(), diagramBounds.width() - width), y, width, height)
        .layoutNode(this, em);
  }

  /**
   * Returns the first {@code MAX_LINES} lines of {@code span}, with the indentation of its first
   * line removed.
   */
  static String extractExcerpt(String snippet, SourceSpan span) {
    if (!span.exists() || span.end() > snippet.length()) {
      return "";
    }
    String linePrefix =
        snippet.substring(snippet.lastIndexOf('\n', span.start() - 1) + 1, span.start());
    String indent =
        linePrefix.substring(0, linePrefix.length() - linePrefix.stripLeading().length());
    List<String> lines =
        snippet
            .substring(span.start(), Math.min(span.end(), span.start() + MAX_CHARACTERS))
            .strip()
            .lines()
            .map(line -> line.startsWith(indent) ? line.substring(indent.length()) : line)
            .map(line -> line.replace("\t", "  "))
            .toList();
    String excerpt = lines.stream().limit(MAX_LINES).collect(joining("\n"));
    return lines.size() > MAX_LINES ? excerpt + "\n…" : excerpt;
  }
}
