package dev.loopscope.ui.teach;

import dev.loopscope.replay.Replay;
import dev.loopscope.replay.StyledText;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.replay.explain.ExplanationEntry;
import dev.loopscope.replay.explain.SchedulingRule;
import dev.loopscope.text.TeachingText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.UnitConversions;
import dev.loopscope.view.StyleClasses;
import dev.loopscope.view.theme.Theme;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import javafx.event.Event;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;
import org.jspecify.annotations.Nullable;

/**
 * Displays the entries of an explanation, connected by a vertical line. Activating an entry seeks
 * to its step.
 */
final class ExplanationView extends VBox {
  private final TextLocalizer localizer;
  private final Replay replay;
  private final Map<SelectableRow, ExplanationEntry> entriesByRow = new LinkedHashMap<>();

  /**
   * Creates a row for each of {@code entries}.
   *
   * @param onCauseSelected receives the card that an entry refers to when its cause button is
   *     pressed; if {@code null}, there are no cause buttons
   */
  ExplanationView(
      TextLocalizer localizer,
      Replay replay,
      List<ExplanationEntry> entries,
      IntConsumer onStepSelected,
      @Nullable Consumer<Card> onCauseSelected) {
    this.localizer = localizer;
    this.replay = replay;
    getStyleClass().add("explanation-list");
    for (ExplanationEntry entry : entries) {
      SelectableRow row = createRow(entry, onStepSelected, onCauseSelected);
      row.setPseudoClass("last", entriesByRow.size() == entries.size() - 1);
      entriesByRow.put(row, entry);
    }
    getChildren().addAll(entriesByRow.keySet());
  }

  /** Returns a column with the title of {@code rule} above {@code explanationView}. */
  static VBox wrapWithRuleTitle(
      TextLocalizer localizer, SchedulingRule rule, ExplanationView explanationView) {
    return TeachingNodeFactory.createColumn(
        "explanation-section",
        TeachingNodeFactory.createWrappingLabel(
            localizer.localizePlain(rule.getTitle()), "explanation-title"),
        explanationView);
  }

  /**
   * Sets the {@code current} pseudo-class on the entries at {@code stepIndex}, and {@code future}
   * on later entries.
   */
  void highlightStep(int stepIndex) {
    entriesByRow.forEach(
        (row, entry) -> {
          row.setPseudoClass("current", entry.stepIndex() == stepIndex);
          row.setPseudoClass("future", entry.stepIndex() > stepIndex);
        });
  }

  void focusFirstRow() {
    getChildren().stream().findFirst().ifPresent(Node::requestFocus);
  }

  private SelectableRow createRow(
      ExplanationEntry entry,
      IntConsumer onStepSelected,
      @Nullable Consumer<Card> onCauseSelected) {
    StyledText styledText = localizer.localizeStyled(entry.text(), replay);
    String stepNumberText = UnitConversions.formatCount(Math.max(0, entry.stepIndex()) + 1L);
    VBox connector =
        TeachingNodeFactory.createColumn(
            "connector",
            StyleClasses.withStyleClasses(new Region(), "connector-marker"),
            TeachingNodeFactory.growVertically(
                StyleClasses.withStyleClasses(new Region(), "connector-line")));
    TextFlow textFlow = TeachingNodeFactory.createTextFlow(styledText);
    if (entry.stepIndex() >= 0) {
      textFlow
          .getChildren()
          .addAll(
              new Text(" "),
              TeachingNodeFactory.createFixedWidthLabel(
                  localizer.getText(TeachingText.STEP, stepNumberText), "step-number"));
    }
    if (onCauseSelected != null) {
      replay
          .findCard(entry.causeCardId())
          .ifPresent(card -> textFlow.getChildren().add(createCauseButton(card, onCauseSelected)));
    }
    Runnable selectStep = () -> onStepSelected.accept(entry.stepIndex());
    var row =
        new SelectableRow(
            "explanation-row",
            selectStep,
            connector,
            TeachingNodeFactory.growHorizontally(textFlow));
    row.getStyleClass().add(Theme.getColorSchemeClass(entry.colorLocation()));
    row.setAccessibleText(
        localizer.getText(TeachingText.ENTRY_HELP, styledText.toPlainText(), stepNumberText));
    return row;
  }

  private Button createCauseButton(Card card, Consumer<Card> onCauseSelected) {
    var button =
        StyleClasses.withStyleClasses(
            new Button(localizer.getText(TeachingText.CAUSE)),
            "flat-button",
            "link",
            "cause-button");
    button.setAccessibleText(
        localizer.getText(TeachingText.CAUSE_HELP, localizer.localizePlain(card.label())));
    button.setOnAction(event -> onCauseSelected.accept(card));
    button.addEventHandler(MouseEvent.MOUSE_CLICKED, Event::consume);
    return button;
  }
}
