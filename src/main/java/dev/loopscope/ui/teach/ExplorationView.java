package dev.loopscope.ui.teach;

import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.replay.explore.DistinctOutput;
import dev.loopscope.replay.explore.Exploration;
import dev.loopscope.replay.explore.LineOrder;
import dev.loopscope.text.ExploreText;
import dev.loopscope.text.TextTruncator;
import dev.loopscope.trace.StepChange.OutputPrinted;
import dev.loopscope.ui.editor.EditorView;
import dev.loopscope.view.LayoutSupport;
import dev.loopscope.view.StyleClasses;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Displays the status of an exploration, the lines that keep their order, and each output. */
final class ExplorationView extends VBox {
  private static final int PAGE_SIZE = 24;
  private static final int MAX_LINES_PER_OUTPUT = 10;
  private static final int MAX_CHAIN_COUNT = 6;
  private static final int MAX_TEXT_LENGTH = 160;

  private final TeachingContext context;
  private final Consumer<DistinctOutput> onWatch;
  private final Label countsLabel =
      TeachingNodeFactory.createWrappingLabel("", "explanation-title");
  private final Label statusLabel = TeachingNodeFactory.createWrappingLabel("", "muted");
  private final Button stopButton;
  private final VBox orderBox = TeachingNodeFactory.createColumn("explanation-section");
  private final VBox outputsBox = TeachingNodeFactory.createColumn("option-list");
  private final Button moreButton;
  private final List<Runnable> markerUpdaters = new ArrayList<>();
  private List<OutputPrinted> displayedLines = List.of();
  private @Nullable Exploration exploration;
  private @Nullable LineOrder lineOrder;
  private int maxRowCount = PAGE_SIZE;

  ExplorationView(TeachingContext context, Consumer<DistinctOutput> onWatch, Runnable onStop) {
    this.context = context;
    this.onWatch = onWatch;
    getStyleClass().add("exploration-view");
    statusLabel.setId("exploration-status");
    stopButton = TeachingNodeFactory.createButton(context, ExploreText.STOP, onStop, "outlined");
    moreButton =
        TeachingNodeFactory.createButton(
            context, ExploreText.SHOW_MORE, this::showMore, "outlined");
    getChildren()
        .addAll(
            countsLabel,
            TeachingNodeFactory.createRow(
                TeachingNodeFactory.growHorizontally(statusLabel), stopButton),
            orderBox,
            outputsBox,
            moreButton);
    clear();
  }

  void clear() {
    exploration = null;
    lineOrder = null;
    maxRowCount = PAGE_SIZE;
    redraw();
  }

  /** Displays {@code newExploration}. {@code newLineOrder} is null until its search has ended. */
  void showExploration(Exploration newExploration, @Nullable LineOrder newLineOrder) {
    exploration = newExploration;
    lineOrder = newLineOrder;
    if (newLineOrder == null) {
      updateContent();
    } else {
      redraw();
    }
  }

  /** Marks the output that consists of {@code lines} as the one that the window displays. */
  void markDisplayedOutput(List<OutputPrinted> lines) {
    displayedLines = lines;
    markerUpdaters.forEach(Runnable::run);
  }

  void redraw() {
    outputsBox.getChildren().clear();
    markerUpdaters.clear();
    orderBox.getChildren().setAll(createOrderSection());
    LayoutSupport.setVisibleAndManaged(orderBox, !orderBox.getChildren().isEmpty());
    updateContent();
    if (lineOrder != null && getScene() != null && isFocusMovable()) {
      outputsBox.getChildren().getFirst().requestFocus();
    }
  }

  /** Returns whether the focus is outside every control that takes typed keys. */
  private boolean isFocusMovable() {
    for (Node node = getScene().getFocusOwner(); node != null; node = node.getParent()) {
      if (node instanceof EditorView
          || node.getStyleClass().contains(StyleClasses.KEY_CAPTURE_STYLE_CLASS)) {
        return false;
      }
    }
    return true;
  }

  private void showMore() {
    maxRowCount += PAGE_SIZE;
    updateContent();
  }

  /** Updates the status, and appends the rows of outputs that have none. */
  private void updateContent() {
    TextLocalizer localizer = context.getLocalizer();
    List<DistinctOutput> outputs = exploration == null ? List.of() : exploration.outputs();
    countsLabel.setText(
        exploration == null ? "" : localizer.localizePlain(exploration.describeCounts()));
    statusLabel.setText(
        localizer.localizePlain(
            exploration == null ? ExploreText.RUNNING.toText() : exploration.describeStatus()));
    LayoutSupport.setVisibleAndManaged(stopButton, lineOrder == null);
    LayoutSupport.setVisibleAndManaged(moreButton, outputs.size() > maxRowCount);
    for (int index = outputsBox.getChildren().size();
        index < Math.min(outputs.size(), maxRowCount);
        index++) {
      outputsBox.getChildren().add(createOutputRow(index + 1, outputs.get(index)));
    }
  }

  private List<Node> createOrderSection() {
    if (exploration == null || lineOrder == null || exploration.outputs().size() < 2) {
      return List.of();
    }
    TextLocalizer localizer = context.getLocalizer();
    var nodes = new ArrayList<Node>();
    List<String> chains = lineOrder.formatChains();
    if (!chains.isEmpty()) {
      VBox chainsBox = TeachingNodeFactory.createColumn("explanation-subject");
      chains.stream()
          .limit(MAX_CHAIN_COUNT)
          .map(chain -> TextTruncator.truncate(chain, MAX_TEXT_LENGTH))
          .map(chain -> TeachingNodeFactory.createWrappingLabel(chain, "mono", "small"))
          .forEach(chainsBox.getChildren()::add);
      addOmissionLabel(chainsBox, chains.size() - MAX_CHAIN_COUNT);
      nodes.add(
          TeachingNodeFactory.createWrappingLabel(
              localizer.localizePlain(exploration.describeLineOrder()), "teaching-heading"));
      nodes.add(chainsBox);
    }
    nodes.add(
        TeachingNodeFactory.createWrappingLabel(
            localizer.getText(ExploreText.OUTPUTS_HELP), "muted", "small"));
    return nodes;
  }

  private SelectableRow createOutputRow(int outputNumber, DistinctOutput output) {
    TextLocalizer localizer = context.getLocalizer();
    String title = localizer.getText(ExploreText.OUTPUT, outputNumber);
    String directives = localizer.localizePlain(output.schedule().describeDirectives());
    Label markerLabel =
        TeachingNodeFactory.createFixedWidthLabel(
            localizer.getText(ExploreText.DISPLAYED), "displayed-marker", "small");
    VBox contentBox =
        TeachingNodeFactory.createColumn(
            "output-lines",
            TeachingNodeFactory.createRow(
                TeachingNodeFactory.createFixedWidthLabel(title, "output-title"),
                TeachingNodeFactory.growHorizontally(
                    TeachingNodeFactory.createSingleLineLabel(directives, "muted", "small")),
                markerLabel));
    addLines(contentBox, output);
    var row =
        new SelectableRow(
            "explored-output",
            () -> onWatch.accept(output),
            TeachingNodeFactory.growHorizontally(contentBox));
    row.setAccessibleText(
        contentBox.getChildren().stream()
            .filter(Label.class::isInstance)
            .map(node -> ((Label) node).getText())
            .collect(Collectors.joining(", ", title + ": ", "")));
    Runnable markerUpdater =
        () -> {
          boolean isDisplayed = output.lines().equals(displayedLines);
          row.setPseudoClass("current", isDisplayed);
          LayoutSupport.setVisibleAndManaged(markerLabel, isDisplayed);
        };
    markerUpdaters.add(markerUpdater);
    markerUpdater.run();
    return row;
  }

  /** Adds the lines of {@code output}. A long one starts just before its first line that varies. */
  private void addLines(VBox box, DistinctOutput output) {
    List<OutputPrinted> lines = output.lines();
    if (lines.isEmpty()) {
      box.getChildren()
          .add(
              TeachingNodeFactory.createWrappingLabel(
                  context.getLocalizer().getText(ExploreText.NO_LINES), "muted", "small"));
    }
    List<Integer> varyingIndices =
        lineOrder == null ? List.of() : lineOrder.findVaryingIndices(output);
    int startIndex =
        Math.clamp(
            varyingIndices.isEmpty() ? 0 : varyingIndices.getFirst() - 1,
            0,
            Math.max(0, lines.size() - MAX_LINES_PER_OUTPUT));
    int endIndex = Math.min(lines.size(), startIndex + MAX_LINES_PER_OUTPUT);
    addOmissionLabel(box, startIndex);
    for (int index = startIndex; index < endIndex; index++) {
      box.getChildren()
          .add(
              TeachingNodeFactory.createWrappingLabel(
                  TextTruncator.truncate(lines.get(index).text().stripTrailing(), MAX_TEXT_LENGTH),
                  "mono",
                  "small",
                  varyingIndices.contains(index) ? "varying-line" : "fixed-line"));
    }
    addOmissionLabel(box, lines.size() - endIndex);
  }

  private void addOmissionLabel(VBox box, int omittedCount) {
    if (omittedCount > 0) {
      box.getChildren()
          .add(
              TeachingNodeFactory.createWrappingLabel(
                  context.getLocalizer().getText(ExploreText.OMITTED_LINES, omittedCount),
                  "muted",
                  "small"));
    }
  }
}
