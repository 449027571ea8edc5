package dev.loopscope.ui.teach;

import dev.loopscope.replay.ConsoleLine;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.replay.compare.RunDivergence;
import dev.loopscope.replay.explain.ConsoleLineMatcher;
import dev.loopscope.replay.explain.ExplanationEntry;
import dev.loopscope.replay.explain.SchedulingRule;
import dev.loopscope.text.TeachingText;
import dev.loopscope.trace.UnitConversions;
import dev.loopscope.view.LayoutSupport;
import dev.loopscope.view.StyleClasses;
import dev.loopscope.view.diagram.DiagramView;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import javafx.collections.FXCollections;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Displays one run of a comparison: its output, with the first differing line highlighted, and the
 * explanation.
 */
final class ComparisonColumn extends VBox {
  private static final int MAX_LINE_LENGTH = 200;
  private static final double EXPLANATION_FRACTION_WITH_DIAGRAM = 0.24;
  private static final PseudoClass DIVERGENT_PSEUDO_CLASS = PseudoClass.getPseudoClass("divergent");
  private static final PseudoClass COMMON_PREFIX_PSEUDO_CLASS =
      PseudoClass.getPseudoClass("common-prefix");

  private final TextLocalizer localizer;
  private final Replay replay;
  private final int divergentLineIndex;

  /**
   * Creates the column for {@code side}.
   *
   * @param diagramRequested whether to display the diagram at the point of divergence instead of
   *     the output
   * @param onStepSelected receives the index of a step of this run to show
   */
  ComparisonColumn(
      TeachingContext context,
      String title,
      RunDivergence divergence,
      RunDivergence.Side side,
      boolean diagramRequested,
      IntConsumer onStepSelected) {
    localizer = context.getLocalizer();
    replay = side.replay();
    divergentLineIndex = divergence.lineIndex();
    getStyleClass().addAll("panel", "output-column");
    List<ConsoleLine> lines = replay.getConsoleLines();
    int stepIndex =
        divergentLineIndex < lines.size()
            ? lines.get(divergentLineIndex).stepIndex()
            : replay.getStepCount() - 1;
    Button watchButton =
        TeachingNodeFactory.createButton(
            context,
            TeachingText.COMPARE_WATCH,
            () -> onStepSelected.accept(stepIndex),
            "outlined");
    watchButton.setAccessibleHelp(title);

    var explanationView =
        new ExplanationView(localizer, replay, side.entries(), onStepSelected, null);
    SchedulingRule rule = side.rule();
    ScrollPane explanationPane =
        TeachingNodeFactory.createScrollPane(
            rule == null
                ? explanationView
                : ExplanationView.wrapWithRuleTitle(localizer, rule, explanationView));
    explanationPane.getStyleClass().add("explanation-pane");
    HBox header =
        TeachingNodeFactory.createRow(
            TeachingNodeFactory.createFixedWidthLabel(title, "teaching-title"),
            LayoutSupport.createSpacer(),
            watchButton);
    boolean diagramVisible = diagramRequested && stepIndex >= 0;
    if (diagramVisible && divergentLineIndex < lines.size()) {
      header
          .getChildren()
          .add(
              1,
              TeachingNodeFactory.createSingleLineLabel(
                  "≠ " + ExplanationEntry.quoteLine(lines.get(divergentLineIndex)),
                  "mono",
                  "divergent-line"));
    }
    getChildren()
        .addAll(
            header,
            TeachingNodeFactory.growVertically(
                diagramVisible ? createDiagram(stepIndex) : createOutputList(onStepSelected)),
            explanationPane);
    double heightFraction =
        diagramRequested
            ? EXPLANATION_FRACTION_WITH_DIAGRAM
            : getExplanationHeightFraction(divergence);
    explanationPane.minHeightProperty().bind(heightProperty().multiply(heightFraction));
    explanationPane.maxHeightProperty().bind(explanationPane.minHeightProperty());
  }

  /**
   * Returns the fraction of the column's height for the explanation. It is equal in both columns,
   * so that their output lines are aligned.
   */
  private static double getExplanationHeightFraction(RunDivergence divergence) {
    return switch (divergence.kind()) {
      case NONE -> 0.2;
      case TEXT, EXTRA, RUN_RESULT -> 0.36;
      case ORDER, TIMING, SOURCE_QUEUE -> 0.48;
    };
  }

  private Region createDiagram(int stepIndex) {
    var diagramView = new DiagramView(localizer);
    diagramView.setHideUnused(true);
    diagramView.showStep(replay, replay.getSnapshot(stepIndex), Duration.ZERO);
    return StyleClasses.withStyleClasses(new StackPane(diagramView), "comparison-diagram");
  }

  private ListView<ConsoleLine> createOutputList(IntConsumer onStepSelected) {
    var listView = new ListView<>(FXCollections.observableList(replay.getConsoleLines()));
    listView.setPrefHeight(0);
    listView.setPlaceholder(
        TeachingNodeFactory.createWrappingLabel(
            localizer.getText(TeachingText.COMPARE_NO_OUTPUT), "muted"));
    listView.setCellFactory(view -> new ConsoleLineCell());
    listView.scrollTo(
        Math.max(0, Math.min(divergentLineIndex, replay.getConsoleLines().size()) - 3));
    Runnable openSelectedLine =
        () ->
            Optional.ofNullable(listView.getSelectionModel().getSelectedItem())
                .ifPresent(line -> onStepSelected.accept(line.stepIndex()));
    listView.setOnMouseClicked(
        event -> {
          if (event.getClickCount() == 2) {
            openSelectedLine.run();
          }
        });
    listView.setOnKeyPressed(
        event -> {
          if (event.getCode() == KeyCode.ENTER) {
            openSelectedLine.run();
          }
        });
    return listView;
  }

  private final class ConsoleLineCell extends ListCell<ConsoleLine> {
    private final Label numberLabel = TeachingNodeFactory.createFixedWidthLabel("", "row-number");
    private final Label textLabel =
        TeachingNodeFactory.growHorizontally(
            TeachingNodeFactory.createSingleLineLabel("", "mono", "output-line-text"));
    private final Label timeLabel = TeachingNodeFactory.createFixedWidthLabel("", "muted", "small");
    private final HBox row = TeachingNodeFactory.createRow(numberLabel, textLabel, timeLabel);

    ConsoleLineCell() {
      setPrefWidth(0);
    }

    @Override
    protected void updateItem(@Nullable ConsoleLine line, boolean empty) {
      super.updateItem(line, empty);
      boolean isDivergent = line != null && getIndex() == divergentLineIndex;
      pseudoClassStateChanged(DIVERGENT_PSEUDO_CLASS, isDivergent);
      pseudoClassStateChanged(COMMON_PREFIX_PSEUDO_CLASS, getIndex() < divergentLineIndex);
      setGraphic(line == null ? null : row);
      setAccessibleText(null);
      if (line != null) {
        String text = ConsoleLineMatcher.abbreviateLine(line, MAX_LINE_LENGTH);
        numberLabel.setText(isDivergent ? "≠" : UnitConversions.formatCount(getIndex() + 1L));
        textLabel.setText(text);
        timeLabel.setText(
            UnitConversions.formatDuration(replay.getStep(line.stepIndex()).timeNanos()));
        setAccessibleText(
            isDivergent ? localizer.getText(TeachingText.COMPARE_DIFFERS, text) : text);
      }
    }
  }
}
